// Tells events. The server sends each with its `words`: a list of strings and {card} items.

import { cardName, chip } from "./cards.js";
import { h } from "./dom.js";
import { t } from "./words.js";

const QUIET = ["deal_began", "play_began", "played", "match_won"];
const MOST_NOTICED = 3;

export const written = ({ words }) => words.map((part) => (part.card ? chip(part.card) : part));

/** An event for a screen reader. Its cards are read as a list, so their names need no case. */
export function spoken({ words }) {
  const say = (part, place) => {
    if (part.card) return cardName(part.card);
    if (!words[place + 1]?.card) return part;
    return part === " " ? ", " : part.replace(/(?<=\p{L}) $/u, t.beforeCards);
  };
  return words.map(say).join("");
}

const endsTrick = (event) => "leader" in event && "cards" in event;

/** The events of the deal in play. */
export const thisDeal = (events) =>
  events.slice(events.findLastIndex((event) => event.type === "deal_began"));

/**
 * The line over the hand: what has happened since the last trick, or else that trick. A deal's
 * last trick is told with its result, because the new deal clears it from the table at once.
 */
export function notice(events, isQuiet) {
  const told = events.filter((event) => !QUIET.includes(event.type) && !isQuiet?.(event));
  if (told.at(-1)?.type === "resigned") return h("mark", null, written(told.at(-1)));
  const trick = told.findLastIndex(endsTrick);
  const since = told.slice(trick + 1);
  const endsDeal = since.some((event) => event.type === "deal_ended");
  const lines = latestOfEachKind(since).slice(-MOST_NOTICED);
  if (trick >= 0 && (!since.length || (endsDeal && lines.length < MOST_NOTICED))) {
    lines.unshift([told[trick]]);
  }
  return lines.map((alike) => {
    const event = alike.at(-1);
    const times = alike.filter((other) => other.text === event.text).length;
    const line = [written(event), times > 1 && ` ×${times}`];
    return [endsTrick(event) ? line : h("mark", null, line), " "];
  });
}

/** The events in groups of one kind, in the order of each group's latest. */
function latestOfEachKind(events) {
  const groups = new Map();
  for (const event of events) {
    const key = [event.type, event.seat, event.kind].join();
    const alike = [...(groups.get(key) ?? []), event];
    groups.delete(key);
    groups.set(key, alike);
  }
  return [...groups.values()];
}
