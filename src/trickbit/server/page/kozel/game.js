// Kozel in the lobby and at the table.

import { ask } from "../api.js";
import { card, suitChip } from "../cards.js";
import { folding, h } from "../dom.js";
import { backs, fan, lastTrick, lyingTrick, plate } from "../plate.js";
import { isRival, isWatching, nearSeat, scores } from "../sides.js";
import { t } from "../words.js";
import { adviser } from "./adviser.js";
import { checker } from "./checker.js";
import * as house from "./house-rules.js";
import { w } from "./words.js";

export { newDraft, rulesOf } from "./house-rules.js";
export { explain } from "./rules.js";
export { w };
export const SEATS = 4;
export const EMBLEM = ["JC", "QC", "7C"];
export const SCREENS = { check: checker, advise: adviser };

const TRUMPS = ["clubs", "spades", "hearts", "diamonds", "face_up", "face_up_anew", "leader"];
const PLACES = ["south", "west", "north", "east"];

const placeOf = (view, seat) => PLACES[(seat - nearSeat(view) + 4) % 4];

export function ruleFields({ catalogue, draft, changed, open }) {
  const option = house.optionField(catalogue, draft, changed);
  return [
    house.presetField(catalogue, draft, changed),
    option("target", [6, 8, 10, 12]),
    option("trump", TRUMPS, (name) => w.trumpRules[name]),
    folding(open, "options", w.redealOptions, house.redealFields(catalogue, draft, changed, true)),
  ];
}

export async function weigh(rules, signal) {
  const { redeal_odds: odds } = await ask("kozel/rules", { body: { rules }, signal });
  return odds ? w.redealOdds(odds) : "";
}

export function prompt(view) {
  if (view.phase === "trump") return w.nameTrump;
  if (view.phase === "redeal") return view.reasons.length ? w.mayClaim : w.noClaim;
}

export const isQuiet = ({ type, seat }) =>
  type === "answered" || (type === "trump_set" && seat === null);

export function cost(played, best) {
  const penalties = best.penalty - played.penalty;
  return penalties ? w.penalties(penalties) : w.points(best.points - played.points);
}

export function felt({ state, turn, fresh, controls }) {
  const { view } = state;
  const others = [1, 2, 3].map((step) => otherSeat(state, (nearSeat(view) + step) % 4));
  const hand = view.hand.map((text) => {
    const trump = view.trumps.includes(text);
    return turn.ownCard(text, { trump, notes: [trump && w.trumpCard] });
  });
  const round = h("div.round", null, lastTrick(state), trumpSign(view), others, trick(state, fresh));
  return {
    far: [scoreboard(view), round],
    near: isWatching(view) ? [otherSeat(state, 0), controls] : [controls, fan(hand)],
  };
}

function scoreboard(view) {
  const team = (side) => {
    const rival = isRival(view, side);
    const label = !isWatching(view) && [h("b", null, rival ? w.they : w.we), " · "];
    const target = h("small", null, `/${view.rules.target} ${w.ofPenalties}`);
    return h(
      "div.team",
      { is: { rival } },
      h("span.label", null, label, w.team(side)),
      h("b.score", null, view.penalties[side], target),
    );
  };
  const eggs = view.eggs > 0 && h("span.tag", null, w.eggsWaiting(view.eggs));
  const points = h("b", null, scores(view, view.points));
  const taken = h("span.taken", null, t.columns.points, " ", points);
  const caption = h("span.caption", null, t.dealNumber(view.number), " ", eggs);
  return h("div.scoreboard", null, team(0), h("div.deal", null, caption, taken), team(1));
}

function trumpSign(view) {
  if (!view.trump) return null;
  const suit = h("span.suit", null, suitChip(view.trump), t.suits[view.trump]);
  const barred = view.barred_teams.length > 0 && whoIsBarred(view);
  const bar = barred && h("span.bar", null, barred);
  return h("div.trumps", null, h("span.caption", null, w.trump), suit, bar);
}

function whoIsBarred(view) {
  const teams = view.barred_teams;
  if (!isWatching(view)) return teams.some((team) => !isRival(view, team)) && w.barred;
  return teams.length > 1 ? w.bothBarred : w.teamBarred(teams[0]);
}

function otherSeat(state, seat) {
  const { view } = state;
  const role = !isWatching(view) && (isRival(view, seat) ? w.opponent : w.partner);
  const details = [h("span.unseen", null, role), backs(view.hand_sizes[seat])];
  return h(`div.seat.${placeOf(view, seat)}`, null, plate(state, seat, details));
}

function trick({ view, names }, fresh) {
  const done = lyingTrick(view);
  const cards = (done?.cards ?? view.trick).map((text, order) => {
    const seat = done ? (done.leader + order) % 4 : view.players[order];
    return card(text, {
      [placeOf(view, seat)]: true,
      fresh: text === fresh,
      best: seat === done?.winner,
      notes: [names[seat]],
    });
  });
  const label = done ? t.lastTrick : t.trick;
  return h("div.trick", { role: "group", "aria-label": label, is: { done } }, cards);
}

export function sheet(view) {
  const rows = view.results.map((result) => [
    [result.number, " ", suitChip(result.trump)],
    result.caught_team === null ? scores(view, result.points) : w.catch,
    result.is_eggs ? w.eggs : scores(view, result.penalties),
    h("b", null, scores(view, result.totals)),
  ]);
  return { head: [t.columns.deal, t.columns.points, w.penalty, t.columns.total], rows };
}
