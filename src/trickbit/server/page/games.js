// The games that the page can show, by name. Each is a folder with a style.css, a words.js and a
// game.js, which gives:
//
//   w                            its words, among them `title`, `about` and `aboutSeats`
//   SEATS, EMBLEM                its number of seats, and the cards on its tile
//   newDraft(catalogue)          its rules as the lobby edits them
//   ruleFields(form)             the fields that edit a draft
//   explain(rules, signal, view) its rules for a player to read
//   felt(table)                  the felt's two halves: {far, near}
//   sheet(view)                  the score sheet: {head, rows}
//
// and, where the usual will not do:
//
//   rulesOf(draft)               a draft as the server takes it
//   weigh(rules, signal)         a promise of a line about these rules
//   load(signal)                 a promise of what its felt needs from the server
//   aboutDeal(view)              what a screen reader is told as a deal begins
//   prompt(view)                 what the seat on turn is asked
//   picking(view)                {least, most, finish, label} while several cards are picked at once
//   isQuiet(event)               whether the line over the hand leaves this event out
//   cost(played, best)           what a card lost, in words; a game that gives this has a review
//   SCREENS                      screens of its own, by their names in the address

import * as duel from "./duel/game.js";
import * as kozel from "./kozel/game.js";
import * as piquet from "./piquet/game.js";

export const GAMES = { kozel, duel, piquet };
