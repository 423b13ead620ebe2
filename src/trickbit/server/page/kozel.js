// Kozel in the lobby and at the table.

import { ask } from "./api.js";
import { card, suitChip } from "./cards.js";
import { folding, h } from "./dom.js";
import * as house from "./house-rules.js";
import { nameOf, t } from "./language.js";
import { backs, fan, lastTrick, plate } from "./plate.js";
import { reviewButton } from "./review.js";
import { isOurs, items, oursFirst, person } from "./story.js";

export { newDraft, rulesOf } from "./house-rules.js";
export const SEATS = 4;
export const EMBLEM = ["JC", "QC", "7C"];

const TRUMPS = ["clubs", "spades", "hearts", "diamonds", "face_up", "face_up_anew", "leader"];
const PLACES = ["south", "west", "north", "east"];

const placeOf = (view, seat) => PLACES[(seat - view.seat + 4) % 4];

export function ruleFields({ catalogue, draft, changed, open }) {
  const option = house.optionField(catalogue, draft, changed);
  return [
    house.presetField(catalogue, draft, changed),
    option("target", [6, 8, 10, 12]),
    option("trump", TRUMPS, (name) => t.trumpRules[name]),
    folding(open, "options", t.redealOptions, house.redealFields(catalogue, draft, changed, true)),
  ];
}

export async function weigh(rules, signal) {
  const { redeal_odds: odds } = await ask("kozel/rules", { body: { rules }, signal });
  return () => (odds ? t.redealOdds(odds) : "");
}

export function prompt(view) {
  if (view.phase === "trump") return t.nameTrump;
  if (view.phase === "redeal") return view.reasons.length ? t.mayClaim : t.noClaim;
}

export function tell(state, event) {
  const { view } = state;
  const say = t.events;
  switch (event.type) {
    case "trump_set": {
      if (event.seat === null) return null;
      const who = person(state, event.seat);
      if (!event.face_up.length) return [say.trumpNamed(who, t.suits[event.trump])];
      return [say.turnedUp(who), ...items(event.face_up)];
    }
    case "answered":
      return [say.answered(person(state, event.seat))];
    case "redealt":
      return [say.redealt];
    case "fined":
      return [say.fined(isOurs(view, event.team), event.penalty)];
    case "caught":
      return [say.caught(isOurs(view, event.team))];
    case "deal_ended":
      return [dealEnded(view, event.result)];
  }
}

function dealEnded(view, result) {
  const wasCaught = result.caught_team != null;
  const score = wasCaught ? "" : t.events.dealEnded(result.number, oursFirst(view, result.points));
  const [ours, theirs] = oursFirst(view, result.penalties);
  const cost = result.is_eggs ? t.events.eggs : t.events.penalty(ours > 0, ours || theirs);
  return `${score} ${cost}`.trim();
}

export function felt({ state, fresh, ownCard, controls }) {
  const { view } = state;
  const others = [1, 2, 3].map((step) => opponent(state, (view.seat + step) % 4));
  const hand = view.hand.map((text) => {
    const trump = view.trumps.includes(text);
    return ownCard(text, { trump, notes: [trump && t.trumpCard] });
  });
  return [
    scoreboard(view),
    h("div.round", null, lastTrick(state), trumpSign(view), others, trick(state, fresh)),
    controls,
    fan(hand),
  ];
}

function scoreboard(view) {
  const [penalties, points] = [view.penalties, view.points].map((pair) => oursFirst(view, pair));
  const team = (side, label) =>
    h(
      "div.team",
      { is: { rival: side } },
      h("span.label", null, label, " ", h("small", null, t.penalties)),
      h("b.score", null, penalties[side], h("small", null, `/${view.rules.target}`)),
    );
  const eggs = view.eggs > 0 && h("span.tag", null, t.eggsWaiting(view.eggs));
  const taken = h("span.taken", null, t.columns.points, " ", h("b", null, points.join(" : ")));
  const caption = h("span.caption", null, t.dealNumber(view.number), " ", eggs);
  const deal = h("div.deal", null, caption, taken);
  return h("div.scoreboard", null, team(0, t.we), deal, team(1, t.they));
}

function trumpSign(view) {
  if (!view.trump) return null;
  const barred = view.barred_teams.includes(view.seat % 2) && h("span.bar", null, t.barred);
  const suit = h("span.suit", null, suitChip(view.trump), t.suits[view.trump]);
  return h("div.trumps", null, h("span.caption", null, t.trump), suit, barred);
}

function opponent(state, seat) {
  const held = backs(state.view.hand_sizes[seat]);
  const place = placeOf(state.view, seat);
  const role = h("span.unseen", null, place === "north" ? t.partner : t.opponent);
  return h(`div.seat.${place}`, null, plate(state, seat, role, held));
}

/** The cards on the table. A finished trick stays until the next is led. */
function trick({ view, players }, fresh) {
  const done = !view.trick.length && view.last_trick;
  const cards = (done ? done.cards : view.trick).map((text, order) => {
    const seat = done ? (done.leader + order) % 4 : view.players[order];
    return card(text, {
      [placeOf(view, seat)]: true,
      fresh: text === fresh,
      best: done && seat === done.winner,
      notes: [nameOf(players, seat)],
    });
  });
  const label = done ? t.lastTrick : t.trick;
  return h("div.trick", { role: "group", "aria-label": label, is: { done } }, cards);
}

export function sheet(seat) {
  const { view } = seat.state;
  const pair = (values) => oursFirst(view, values).join(" : ");
  const rows = view.results.map((result) => [
    [result.number, " ", suitChip(result.trump)],
    result.caught_team === null ? pair(result.points) : t.catch,
    result.is_eggs ? t.eggs : pair(result.penalties),
    h("b", null, pair(result.totals)),
    reviewButton(seat, result.number),
  ]);
  const head = [t.columns.deal, t.columns.points, t.columns.penalties, t.columns.total];
  return { head: [...head, h("span.unseen", null, t.review)], rows };
}
