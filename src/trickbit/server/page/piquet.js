// Piquet in the lobby and at the table.

import { bySuit, card, chip } from "./cards.js";
import { h } from "./dom.js";
import { labelled, toggle } from "./fields.js";
import { nameOf, t } from "./language.js";
import { backs, fan, pair, tally } from "./plate.js";
import { isOurs, items, oursFirst, person } from "./story.js";

export const SEATS = 2;
export const EMBLEM = ["QH", "KH", "AH"];

const RUBICON = 100;
const UNNOTICED = ["called", "shown", "played", "discarded", "deal_began", "play_began", "match_won"];

export const newDraft = (catalogue) => ({ ...catalogue.piquet });

export function ruleFields({ draft, changed }) {
  const words = t.piquet.options;
  const set = (name) => (value) => {
    draft[name] = value;
    changed();
  };
  const choice = (name, values, label) => {
    const choices = values.map((value) => [value, label(value)]);
    return labelled(name, words[name], choices, draft[name], set(name));
  };
  const must = "younger_must_exchange";
  return [
    choice("deals", [6, 4], (n) => t.piquet.deals[n]),
    choice("shortest_point", [1, 4], (n) => (n > 1 ? t.cards(n) : t.piquet.anyLength)),
    choice("carte_rouge", [0, 20, 40], (n) => (n ? String(n) : t.off)),
    toggle(must, words[must], draft[must], set(must)),
  ];
}

export function picking(view) {
  if (view.phase !== "exchange") return null;
  const out = view.exchanged[view.seat];
  const [least, most] = view.may_exchange.map((count) => count - out);
  return { least, most, finish: "draw", label: (picked) => t.piquet.exchange(out + picked) };
}

export function prompt(view) {
  if (view.phase === "count") return t.piquet.nameCount;
  if (view.phase === "talon") return t.piquet.showTalon;
  if (view.phase === "exchange") return t.piquet.putOut(...view.may_exchange);
}

export function tell(state, event) {
  const say = t.piquet.events;
  const who = person(state, event.seat ?? event.winner ?? 0);
  switch (event.type) {
    case "count_named":
      return [say.countNamed(who, event.count)];
    case "exchanged":
      return [say.exchanged(who, event.count)];
    case "called":
      return [say.called(who, call(event), t.piquet.answers[event.answer])];
    case "shown":
      return [say.shown(who, event.kind, event.points), ...items(bySuit(event.cards))];
    case "talon_left":
      return [say.talonLeft(who)];
    case "scored":
      return [say.scored(who, event.kind, event.points)];
    case "trick_won":
      return [say.trickWon(who)];
    case "settled":
      return [settlement(state.view, event)];
  }
}

const call = ({ kind, length, height }) => t.piquet.calls[kind](length, height);

function settlement(view, { won, rubicon }) {
  const amount = Math.max(...won);
  if (!amount) return t.piquet.nothingPaid;
  return t.piquet.paid(isOurs(view, won.indexOf(amount)), amount, rubicon);
}

/** What has happened since the last trick, or else that trick. The felt shows the declarations. */
export function noticed(events) {
  const told = events.filter(({ type }) => !UNNOTICED.includes(type));
  const since = told.slice(told.findLastIndex(({ type }) => type === "trick_won") + 1);
  return since.length ? since.slice(-3) : told.slice(-1);
}

export function felt({ state, fresh, ownCard, controls }) {
  const { view } = state;
  const rival = 1 - view.seat;
  const hand = bySuit(view.hand).map((text) => {
    const drawn = !view.history.length && view.talon.includes(text);
    return ownCard(text, { drawn, notes: [drawn && t.piquet.drawn] });
  });
  // The last trick of the deal before has no place in the exchange.
  const table = { view: { ...view, last_trick: view.history.length ? view.last_trick : null } };
  return [
    standing(state, rival),
    theirCards(state, rival),
    h("div.board", null, declarations(view), pair(table, fresh), aside(view)),
    controls,
    fan(hand),
    standing(state, view.seat),
  ];
}

function standing(state, seat) {
  const { view } = state;
  const role = seat === view.elder ? t.piquet.elder : t.piquet.younger;
  return tally(state, seat, {
    details: `${role} · ${t.piquet.tricks(view.tricks[seat])}`,
    score: view.points[seat],
    beside: ` ${t.piquet.total(view.totals[seat])}`,
    share: view.totals[seat] / RUBICON,
  });
}

/** The cards that the other seat is seen to hold, and the backs of the rest. */
function theirCards({ view, players }, seat) {
  const known = bySuit(view.known).map((text) => card(text, { tile: true }));
  const hidden = view.hand_sizes[seat] - known.length;
  const group = { role: "group", "aria-label": t.handOf(nameOf(players, seat)) };
  return h("div.theirs", group, known, hidden > 0 && backs(hidden));
}

function declarations(view) {
  const row = (label, said, scores) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      h("td", null, said),
      h("td", null, h("b", null, scores && oursFirst(view, scores).join(" : "))),
    );
  const classes = ["point", "sequence", "set"].map((kind, index) => {
    const told = view.declarations[index];
    if (!told) return row(t.piquet.kinds[kind], "", null);
    const answer = told.answer && h("i", null, " ", t.piquet.answers[told.answer]);
    return row(t.piquet.kinds[kind], [call(told), answer], view.scores[kind]);
  });
  const feats = ["blanche", "rouge", "bonus"]
    .filter((kind) => view.scores[kind].some(Boolean))
    .map((kind) => row(t.piquet.kinds[kind], "", view.scores[kind]));
  const caption = h("caption.caption", null, t.piquet.dealOf(view.number, view.rules.deals));
  return h("table.calls", null, caption, classes, feats);
}

/** The talon as far as this seat has seen it, and the other cards that it should remember. */
function aside(view) {
  const taken = view.exchanged[0] + view.exchanged[1];
  const places = view.talon.map((text, place) => {
    const gone = view.declarations.length > 0 && place < taken;
    if (text) return card(text, { tile: true, gone });
    return h("span.card.tile.back", { role: "img", "aria-label": t.piquet.unseen, is: { gone } });
  });
  const line = (label, content) =>
    h("div", { role: "group", "aria-label": label }, h("span.caption", null, label), content);
  const chips = (cards) => h("p", null, bySuit(cards).map((text) => [chip(text), " "]));
  return h(
    "div.stock",
    null,
    line(t.piquet.talon, h("div.talon", null, places)),
    view.discards.length > 0 && line(t.piquet.discards, chips(view.discards)),
    view.blanche.length > 0 && line(t.piquet.kinds.blanche, chips(view.blanche)),
  );
}

export function sheet({ state: { view } }) {
  const both = (values) => oursFirst(view, values).join(" : ");
  const rows = view.results.map((result) => [
    result.number,
    both(result.tricks),
    [both(result.points), result.weight > 1 && ` ×${result.weight}`],
    h("b", null, both(result.totals)),
  ]);
  return { head: [t.columns.deal, t.columns.tricks, t.columns.points, t.columns.total], rows };
}
