// Duel in the lobby and at the table. Both hands are open, and each possible reply shows its score.

import { ask } from "./api.js";
import { bySuit, card } from "./cards.js";
import { h, roving } from "./dom.js";
import { labelled, toggle } from "./fields.js";
import { nameOf, t } from "./language.js";
import { lastTrick, pair, tally } from "./plate.js";
import { oursFirst } from "./story.js";

export const SEATS = 2;
export const EMBLEM = ["AS", "RJ"];

export const newDraft = (catalogue) => ({ ...catalogue.duel });

export function ruleFields({ draft, changed }) {
  const set = (name) => (value) => {
    draft[name] = value;
    changed();
  };
  const targets = [100, 250, 500, 1000].map((target) => [target, String(target)]);
  return [
    labelled("target", t.options.duel_target, targets, draft.target, set("target")),
    ["reshuffle", "carry_lead"].map((name) => toggle(name, t.options[name], draft[name], set(name))),
  ];
}

export const load = (signal) => ask("duel/scores", { signal });

export function tell({ view }, event) {
  if (event.type !== "trick_scored") return undefined;
  return [t.events.trickScored(oursFirst(view, event.points), oursFirst(view, event.bonus))];
}

export function felt({ state, chosen, fresh, loaded: scores, ownCard, controls }) {
  const { view } = state;
  const [me, rival] = [view.seat, 1 - view.seat];
  // The lead on the table, or the one that this seat has lifted.
  const lead = view.is_over ? null : (view.trick[0] ?? chosen);

  function tile(seat, text) {
    const score = seat !== view.leader && scores?.[lead]?.[text];
    if (!score) return { tile: true };
    const [toLeader, points, leaderBonus, bonus] = score;
    const badge = h("span.badge", { "--worth": points / (points + toLeader || 1) }, points);
    return { tile: true, badge, notes: [t.replyScores(points, toLeader, bonus, leaderBonus)] };
  }

  const theirs = bySuit(view.hands[rival]).map((text) => card(text, tile(rival, text)));
  const ours = bySuit(view.hands[me]).map((text) => ownCard(text, tile(me, text)));
  const group = (label) => ({ role: "group", "aria-label": label });
  const middle = [lastTrick(state), pair(state, fresh), forecast(view, chosen, scores)];
  return [
    standing(state, rival),
    h("div.grid", group(t.handOf(nameOf(state.players, rival))), theirs),
    view.payout ? payout(view.payout) : h("div.middle", null, middle),
    controls,
    roving(h("div.grid.own", group(t.yourHand), ours)),
    standing(state, me),
  ];
}

function standing(state, seat) {
  const { points, bonus, rules } = state.view;
  return tally(state, seat, {
    details: t.bonus(bonus[seat]),
    score: points[seat],
    beside: `/${rules.target}`,
    share: points[seat] / rules.target,
  });
}

/** The whole score of the reply that has been lifted. */
function forecast(view, chosen, scores) {
  const score = scores?.[view.trick[0]]?.[chosen];
  if (!score) return h("div.forecast", null, h("span.caption", null, t.dealNumber(view.number)));
  const [theirs, ours, theirBonus, ourBonus] = score;
  return h(
    "div.forecast",
    null,
    h("span.caption", null, t.wouldScore),
    h("b", null, `${ours} : ${theirs}`),
    h("span", null, t.bonus(`${ourBonus} : ${theirBonus}`)),
  );
}

function payout(terms) {
  const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);
  const row = (label, from, value) =>
    h("tr", null, h("th", { scope: "row" }, label), h("td", null, from), h("td", null, value));
  const term = (label, base, value) =>
    row(label, base ? `${base} × ${value / base}`.replace("-", "−") : 0, signed(value));
  return h(
    "table.payout",
    null,
    h("caption.unseen", null, t.payout.total),
    term(t.payout.points, terms.loser_points, terms.for_points),
    term(t.payout.bonus, terms.winner_bonus, terms.for_bonus),
    term(t.payout.unplayed, terms.unplayed_value, terms.for_unplayed),
    row(t.payout.total, "", String(terms.total).replace("-", "−")),
  );
}

export function sheet({ state: { view } }) {
  const both = (values) => oursFirst(view, values).join(" : ");
  const rows = view.results.map((result) => [
    result.number,
    both(result.points),
    both(result.bonus),
    h("b", null, both(result.totals)),
  ]);
  return { head: [t.columns.deal, t.columns.points, t.columns.bonus, t.columns.total], rows };
}
