// Kozel's felt and score sheet.

import { card, suitChip } from "./cards.js";
import { h, roving } from "./dom.js";
import { nameOf, t } from "./language.js";
import { lastTrick, plate } from "./plate.js";
import { reviewButton } from "./review.js";
import { oursFirst } from "./story.js";

const PLACES = ["south", "west", "north", "east"];

const placeOf = (view, seat) => PLACES[(seat - view.seat + 4) % 4];

export function felt({ state, fresh, ownCard, controls }) {
  const { view } = state;
  const others = [1, 2, 3].map((step) => opponent(state, (view.seat + step) % 4));
  const hand = view.hand.map((text, place) => {
    const trump = view.trumps.includes(text);
    const held = ownCard(text, { trump, notes: [trump && t.trumpCard] });
    held.style.setProperty("--from-middle", place - (view.hand.length - 1) / 2);
    return held;
  });
  const holding = { role: "group", "aria-label": t.yourHand, "--count": hand.length };
  return [
    scoreboard(view),
    h("div.round", null, lastTrick(state), trumpSign(view), others, trick(state, fresh)),
    controls,
    roving(h("div.hand.own", holding, hand)),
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
  const size = state.view.hand_sizes[seat];
  const backs = Array.from({ length: size }, () => h("i"));
  const held = h("span.backs", { role: "img", "aria-label": t.cards(size) }, backs);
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
