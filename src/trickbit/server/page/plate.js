// What the felts share: a player's name plate, a hand, and the tricks.

import { card } from "./cards.js";
import { h, roving } from "./dom.js";
import { nameOf, t } from "./language.js";
import { isOurs } from "./story.js";

export function plate({ view, players }, seat, ...details) {
  const { name, bot } = players[seat];
  const letter = name ? [...name][0].toUpperCase() : seat + 1;
  const avatar = { is: { rival: !isOurs(view, seat % 2) }, "aria-hidden": true };
  const tag = name && bot && h("span.tag", null, t.bot);
  const facts = h("span.facts", null, tag, details);
  return h(
    "div.plate",
    { is: { due: view.turn === seat } },
    h("span.avatar", avatar, letter),
    h("span.about", null, h("bdi.name", null, nameOf(players, seat)), facts),
  );
}

/** A player's plate and score, over a bar that is filled to `share`. */
export function tally(state, seat, { details, score, beside, share }) {
  return h(
    "div.tally",
    { is: { rival: seat !== state.view.seat }, "--share": Math.min(1, share) },
    plate(state, seat, details),
    h("b.score", null, score, h("small", null, beside)),
  );
}

/** So many cards, face down. */
export function backs(size) {
  const cards = Array.from({ length: size }, () => h("i"));
  return h("span.backs", { role: "img", "aria-label": t.cards(size) }, cards);
}

/** This seat's cards, as they are held. */
export function fan(cards) {
  const middle = (cards.length - 1) / 2;
  cards.forEach((held, place) => held.style.setProperty("--from-middle", place - middle));
  const group = { role: "group", "aria-label": t.yourHand, "--count": cards.length };
  return roving(h("div.hand.own", group, cards));
}

/** The cards on a table for two. A finished trick stays until the next is led. */
export function pair({ view }, fresh) {
  const done = !view.trick.length && view.last_trick;
  const shown = done ? done.cards : view.trick;
  const cards = shown.map((text) => card(text, { fresh: text === fresh }));
  const label = done ? t.lastTrick : t.trick;
  return h("div.pair", { role: "group", "aria-label": label, is: { done } }, cards);
}

export function lastTrick({ view, players }) {
  const trick = view.last_trick;
  if (!trick) return h("div.last");
  const cards = trick.cards.map((text, order) => {
    const seat = (trick.leader + order) % players.length;
    return card(text, { tile: true, best: seat === trick.winner, notes: [nameOf(players, seat)] });
  });
  const group = { role: "group", "aria-label": t.lastTrick };
  const caption = h("span.caption", { "aria-hidden": true }, t.lastTrick);
  return h("div.last", group, caption, h("div", null, cards));
}
