// Piquet in the lobby and at the table.

import { bySuit, card, chip } from "../cards.js";
import { h } from "../dom.js";
import { labelled, toggle } from "../fields.js";
import { backs, fan, pair, tally } from "../plate.js";
import { isWatching, nearSeat, scores } from "../sides.js";
import { thisDeal, written } from "../story.js";
import { t } from "../words.js";
import { w } from "./words.js";

export { w };
export const SEATS = 2;
export const EMBLEM = ["QH", "KH", "AH"];

const RUBICON = 100;

export const newDraft = (catalogue) => ({ ...catalogue.piquet });

export function ruleFields({ draft, changed }) {
  const set = (name) => (value) => {
    draft[name] = value;
    changed();
  };
  const choice = (name, values, label) => {
    const choices = values.map((value) => [value, label(value)]);
    return labelled(name, w.options[name], choices, draft[name], set(name));
  };
  const must = "younger_must_exchange";
  return [
    choice("deals", [6, 4], (n) => w.deals[n]),
    choice("shortest_point", [1, 4], (n) => (n > 1 ? t.cards(n) : w.anyLength)),
    choice("carte_rouge", [0, 20, 40], (n) => (n ? String(n) : t.off)),
    toggle(must, w.options[must], draft[must], set(must)),
  ];
}

export function picking(view) {
  if (view.phase !== "exchange") return null;
  const out = view.exchanged[view.seat];
  const [least, most] = view.may_exchange.map((count) => count - out);
  return { least, most, finish: "draw", label: (picked) => w.exchange(out + picked) };
}

export function prompt(view) {
  if (view.phase === "count") return w.nameCount;
  if (view.phase === "talon") return w.showTalon;
  if (view.phase === "exchange") return w.putOut(...view.may_exchange);
}

/** The felt itself shows the declarations. */
export const isQuiet = ({ type }) => ["called", "shown", "discarded"].includes(type);

export function explain(rules) {
  const section = ([title, ...paragraphs]) => [
    h("h3", null, title),
    paragraphs.map((text) => h("p", null, text)),
  ];
  return w.rules(rules).map(section);
}

/** The discards stay secret until the partie is over, and so the reviews wait. */
export const REVIEWS_WAIT = true;

export const cost = (played, best) => w.points(best.points - played.points);

export function felt({ state, events, turn, fresh, controls }) {
  const { view } = state;
  const [near, far] = [nearSeat(view), 1 - nearSeat(view)];
  const hand = bySuit(view.hand).map((text) => {
    const drawn = !view.history.length && view.talon.includes(text);
    return turn.ownCard(text, { drawn, notes: [drawn && w.drawn] });
  });
  const board = [declarations(view, events), pair(state, fresh), !isWatching(view) && aside(view)];
  return {
    far: [standing(state, far), theirCards(state, far), h("div.board", null, board)],
    near: [controls, isWatching(view) ? theirCards(state, near) : fan(hand), standing(state, near)],
  };
}

function standing(state, seat) {
  const { view } = state;
  const role = seat === view.elder ? w.elder : w.younger;
  return tally(state, seat, {
    details: `${role} · ${w.tricks(view.tricks[seat])}`,
    score: view.points[seat],
    beside: ` ${w.total(view.totals[seat])}`,
    share: view.totals[seat] / RUBICON,
  });
}

/** The cards that a seat is seen to hold, and the backs of the rest. */
function theirCards({ view, names }, seat) {
  const shown = view.known ?? view.declarations.flatMap((declared) => declared.shown[seat]);
  const held = [...new Set(shown)].filter((text) => !view.history.includes(text));
  const known = bySuit(held).map((text) => card(text, { tile: true }));
  const hidden = view.hand_sizes[seat] - known.length;
  const group = { role: "group", "aria-label": t.handOf(names[seat]) };
  return h("div.theirs", group, known, hidden > 0 && backs(hidden));
}

function declarations(view, events) {
  const calls = thisDeal(events).filter((event) => event.type === "called");
  const row = (said, points) =>
    h("tr", null, h("td", null, said), h("td", null, points && h("b", null, scores(view, points))));
  const classes = ["point", "sequence", "set"].map((kind) => {
    const call = calls.find((event) => event.kind === kind);
    return call ? row(written(call), view.scores[kind]) : row(h("span.aside", null, w.kinds[kind]));
  });
  const feats = ["blanche", "rouge", "bonus"]
    .filter((kind) => view.scores[kind].some(Boolean))
    .map((kind) => row(w.kinds[kind], view.scores[kind]));
  const caption = h("caption.caption", null, w.dealOf(view.number, view.rules.deals));
  return h("table.calls", null, caption, classes, feats);
}

/** The talon as far as this seat has seen it, and the other cards that it should remember. */
function aside(view) {
  const taken = view.exchanged[0] + view.exchanged[1];
  const places = view.talon.map((text, place) => {
    const gone = view.declarations.length > 0 && place < taken;
    if (text) return card(text, { tile: true, gone });
    return h("span.card.tile.back", { role: "img", "aria-label": w.unseen, is: { gone } });
  });
  const line = (label, content) =>
    h("div", { role: "group", "aria-label": label }, h("span.caption", null, label), content);
  const chips = (cards) => h("p", null, bySuit(cards).map((text) => [chip(text), " "]));
  return h(
    "div.stock",
    null,
    line(w.talon, h("div.talon", null, places)),
    view.discards.length > 0 && line(w.discards, chips(view.discards)),
    view.blanche.length > 0 && line(w.kinds.blanche, chips(view.blanche)),
  );
}

export function sheet(view) {
  const both = (values) => scores(view, values);
  const rows = view.results.map((result) => [
    result.number,
    both(result.tricks),
    [both(result.points), result.weight > 1 && ` ×${result.weight}`],
    h("b", null, both(result.totals)),
  ]);
  return { head: [t.columns.deal, w.tricksColumn, t.columns.points, t.columns.total], rows };
}
