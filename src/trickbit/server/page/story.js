// Tells events in words. A sentence is a list of strings and {card} items.

import { cardName, chip } from "./cards.js";
import { nameOf, t } from "./language.js";

/** The name of a seat for its own holder, and whether that is "you". */
export function person(state, seat) {
  const you = seat === state.view.seat;
  return { you, name: you ? t.you : nameOf(state.players, seat) };
}

/** A pair by team or player, with this seat's side first. */
export function oursFirst(view, pair) {
  return view.seat % 2 ? [pair[1], pair[0]] : pair;
}

export const isOurs = (view, side) => side === view.seat % 2;

const items = (cards) => cards.map((card) => ({ card }));

/** The sentence for an event; none for one that needs no words. */
export function tell(state, event) {
  const { view } = state;
  const who = (seat) => person(state, seat);
  const say = t.events;
  switch (event.type) {
    case "deal_began":
      return [say.dealBegan(event.number)];
    case "trump_set":
      if (event.seat === null) return null;
      if (!event.face_up.length) return [say.trumpNamed(who(event.seat), t.suits[event.trump])];
      return [say.turnedUp(who(event.seat)), ...items(event.face_up)];
    case "answered":
      return [say.answered(who(event.seat))];
    case "redealt":
      return [say.redealt];
    case "fined":
      return [say.fined(isOurs(view, event.team), event.penalty)];
    case "played":
      return [say.played(who(event.seat)), ...items([event.card])];
    case "trick_taken":
      return [say.trickTaken(who(event.winner), event.points)];
    case "caught":
      return [say.caught(isOurs(view, event.team))];
    case "trick_scored":
      return [say.trickScored(oursFirst(view, event.points), oursFirst(view, event.bonus))];
    case "deal_ended":
      return [dealEnded(view, event.result)];
    case "match_won":
      return [isOurs(view, event.winner) ? t.youWon : t.youLost];
    case "resigned":
      return [say.resigned(who(event.seat))];
    case "handed_over":
      return [say.handedOver(who(event.seat))];
    case "taken_back":
      return [say.takenBack(who(event.seat))];
    default:
      return null;
  }
}

function dealEnded(view, result) {
  const wasCaught = result.caught_team != null;
  const score = wasCaught ? "" : t.events.dealEnded(result.number, oursFirst(view, result.points));
  if (!result.penalties) return score;
  const [ours, theirs] = oursFirst(view, result.penalties);
  const cost = result.is_eggs ? t.events.eggs : t.events.penalty(ours > 0, ours || theirs);
  return `${score} ${cost}`.trim();
}

export const written = (sentence) =>
  sentence.map((part) => [part.card ? chip(part.card) : part, " "]);

export const spoken = (sentence) =>
  sentence.map((part) => (part.card ? cardName(part.card) : part)).join(" ");
