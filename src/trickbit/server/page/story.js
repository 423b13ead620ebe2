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

export const items = (cards) => cards.map((card) => ({ card }));

/** The sentence for an event that any game may have. */
export function tellCommon(state, event) {
  const { view } = state;
  const who = (seat) => person(state, seat);
  const say = t.events;
  switch (event.type) {
    case "deal_began":
      return [say.dealBegan(event.number)];
    case "played":
      return [say.played(who(event.seat)), ...items([event.card])];
    case "trick_taken":
      return [say.trickTaken(who(event.winner), event.points)];
    case "deal_ended":
      return [say.dealEnded(event.result.number, oursFirst(view, event.result.points))];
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

export const written = (sentence) =>
  sentence.map((part) => [part.card ? chip(part.card) : part, " "]);

export const spoken = (sentence) =>
  sentence.map((part) => (part.card ? cardName(part.card) : part)).join(" ");
