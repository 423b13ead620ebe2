// The games that the page can show, by name. Each is a module, which gives:
//
//   SEATS, EMBLEM          its number of seats, and the cards on its tile
//   newDraft(catalogue)    its rules as the lobby edits them
//   ruleFields(form)       the fields that edit a draft
//   felt(table), sheet(seat)
//
// and, where the usual will not do:
//
//   rulesOf(draft)         a draft as the server takes it
//   weigh(rules, signal)   a promise of a function that gives a line about these rules
//   load(signal)           a promise of what its felt needs from the server
//   prompt(view)           what the seat on turn is asked
//   picking(view)          {least, most, finish, label} while several cards are picked at once
//   tell(state, event)     the sentence for an event of its own; null for none
//   noticed(events)        the events that the line over the hand tells

import * as duel from "./duel.js";
import * as kozel from "./kozel.js";
import * as piquet from "./piquet.js";
import { tellCommon } from "./story.js";

export const GAMES = { kozel, duel, piquet };

/** The sentence for an event; none for one that needs no words. */
export function tell(state, event) {
  const own = GAMES[state.view.game].tell?.(state, event);
  return own === undefined ? tellCommon(state, event) : own;
}
