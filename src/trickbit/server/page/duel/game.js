// Duel in the lobby and at the table. Both hands are open, and each possible reply shows its score.

import { ask } from "../api.js";
import { SUITS, bySuit, card } from "../cards.js";
import { h, roving } from "../dom.js";
import { labelled, toggle } from "../fields.js";
import { signed } from "../language.js";
import { pair, tally } from "../plate.js";
import { nearSeat, scores } from "../sides.js";
import { thisDeal } from "../story.js";
import { t } from "../words.js";
import { w } from "./words.js";

export { explain } from "./rules.js";
export { w };
export const SEATS = 2;
export const EMBLEM = ["AS", "RJ"];

const FEWEST_COLUMNS = 9;

export const newDraft = (catalogue) => ({ ...catalogue.duel });

export function ruleFields({ draft, changed }) {
  const set = (name) => (value) => {
    draft[name] = value;
    changed();
  };
  const targets = [100, 250, 500, 1000].map((target) => [target, String(target)]);
  return [
    labelled("target", w.options.target, targets, draft.target, set("target")),
    ["reshuffle", "carry_lead"].map((name) => toggle(name, w.options[name], draft[name], set(name))),
  ];
}

export const load = (signal) => ask("duel/scores", { signal });

export const aboutDeal = (view) => view.exchanges && w.exchange(view.exchanges);

export const cost = (played, best) => w.points(best.points - played.points);

export function felt({ state, events, turn, fresh, loaded: table, controls }) {
  const { view } = state;
  const [near, far] = [nearSeat(view), 1 - nearSeat(view)];
  const rows = [0, 1].map((seat) => suitRows(dealtTo(seat, view, events)));
  const across = Math.max(FEWEST_COLUMNS, ...rows.flat().map((row) => row.length));
  // The lead on the table, or the one that this seat has lifted.
  const lead = view.is_over ? null : (view.trick[0] ?? turn.chosen);

  function tile(seat, text) {
    if (!view.hands[seat].includes(text)) return h("span.gap");
    const score = seat !== view.leader && table?.[lead]?.[text];
    const options = { tile: true, ...(score && asReply(score)) };
    return seat === view.seat ? turn.ownCard(text, options) : card(text, options);
  }

  function hand(seat) {
    const own = seat === view.seat;
    const label = own ? t.yourHand : t.handOf(state.names[seat]);
    const lines = rows[seat].map((row) => h("div", null, row.map((text) => tile(seat, text))));
    const group = { role: "group", "aria-label": label, "--across": across, is: { own } };
    return roving(h("div.suits", group, lines));
  }

  const reply = table?.[view.trick[0]]?.[turn.chosen];
  const beyond = view.payout ? payout(state) : [hand(far), middle(state, fresh, reply)];
  return {
    far: [standing(state, far), beyond],
    near: [controls, !view.payout && hand(near), standing(state, near)],
  };
}

function dealtTo(seat, view, events) {
  const plays = thisDeal(events).filter((event) => event.type === "played" && event.seat === seat);
  return [...view.hands[seat], ...plays.map((event) => event.card)];
}

/** A row for each suit. A joker goes at the end of the shortest. */
function suitRows(cards) {
  const sorted = bySuit(cards);
  const rows = SUITS.map((suit) => sorted.filter((text) => text[1] === suit));
  for (const joker of sorted.filter((text) => !SUITS.includes(text[1]))) {
    rows.reduce((shortest, row) => (row.length < shortest.length ? row : shortest)).push(joker);
  }
  return rows;
}

function asReply([toLeader, points, leaderBonus, bonus]) {
  const badge = h("span.badge", { "--worth": points / (points + toLeader || 1) }, points);
  return { badge, notes: [w.replyScores(points, toLeader, bonus, leaderBonus)] };
}

function standing(state, seat) {
  const { points, bonus, rules } = state.view;
  return tally(state, seat, {
    details: w.bonus(bonus[seat]),
    score: points[seat],
    beside: `/${rules.target}`,
    share: points[seat] / rules.target,
  });
}

/** The trick, between the deal's number and the score of the reply that has been lifted. */
function middle(state, fresh, reply) {
  const { view } = state;
  const isNews = view.history.length === view.trick.length;
  const deal = [
    h("span.caption", null, t.dealNumber(view.number)),
    view.exchanges && h("p.exchange", { is: { news: isNews } }, aboutDeal(view)),
  ];
  const score = h("div.forecast", null, reply && forecast(reply));
  return h("div.middle", null, h("div", null, deal), pair(state, fresh), score);
}

function forecast([toLeader, points, leaderBonus, bonus]) {
  const gain = (who, value, extra) => [
    h("span", null, who, " ", h("b", null, value)),
    extra > 0 && h("small", null, `+${w.bonus(extra)}`),
  ];
  return [gain(w.forYou, points, bonus), gain(w.forLeader, toLeader, leaderBonus)];
}

function payout({ view: { payout: terms }, resigned }) {
  const row = (label, from, value) =>
    h("tr", null, h("th", { scope: "row" }, label), h("td", null, from), h("td", null, value));
  const term = (label, base, value) =>
    row(label, base ? `${base} × ${value / base}`.replace("-", "−") : "", signed(value));
  return h(
    "table.payout",
    null,
    h("caption.unseen", null, w.payout.total),
    term(w.payout.points, terms.loser_points, terms.for_points),
    term(w.payout.bonus, terms.winner_bonus, terms.for_bonus),
    resigned === null
      ? term(w.payout.unplayed, terms.unplayed_value, terms.for_unplayed)
      : row(w.payout.unplayed, w.payout.notCounted, signed(terms.for_unplayed)),
    row(w.payout.total, "", String(terms.total).replace("-", "−")),
  );
}

export function sheet(view) {
  const rows = view.results.map((result) => [
    result.number,
    scores(view, result.points),
    scores(view, result.bonus),
    h("b", null, scores(view, result.totals)),
  ]);
  return { head: [t.columns.deal, t.columns.points, w.bonusColumn, t.columns.total], rows };
}
