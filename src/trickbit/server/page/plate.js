// What the felts share: a player's name plate, a hand, and the tricks.

import { card } from "./cards.js";
import { h, roving } from "./dom.js";
import { isRival } from "./sides.js";
import { t } from "./words.js";

export function avatar(seat, rival = seat % 2) {
  return h("span.avatar", { is: { rival }, "aria-hidden": true }, seat);
}

export function plate({ view, players, names, connected }, seat, ...details) {
  const isHere = connected[seat];
  const isBot = Boolean(players[seat].bot);
  const face = avatar(seat, isRival(view, seat));
  if (isHere) face.append(h("i.online"));
  const tags = [
    isBot && h("span.tag", null, t.bot),
    isHere ? h("span.unseen", null, t.online) : !isBot && h("span.tag.away", null, t.away),
  ];
  const who = h("span.who", null, h("bdi.name", null, names[seat]), tags);
  return h(
    "div.plate",
    { "data-seat": seat, is: { due: view.turn === seat } },
    face,
    h("span.about", null, who, h("span.facts", null, details)),
  );
}

/** A player's plate and score, over a bar that is filled to `share`. */
export function tally(state, seat, { details, score, beside, share }) {
  return h(
    "div.tally",
    { is: { rival: isRival(state.view, seat) }, "--share": Math.min(1, share) },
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

/** The latest finished trick, unless it belongs to the deal before. */
function latestTrick(view) {
  return view.history.length > view.trick.length ? view.last_trick : null;
}

/** The finished trick that lies on the table until the next is led. */
export const lyingTrick = (view) => (view.trick.length ? null : latestTrick(view));

/** The cards on a table for two. */
export function pair({ view }, fresh) {
  const done = lyingTrick(view);
  const cards = (done?.cards ?? view.trick).map((text) => card(text, { fresh: text === fresh }));
  const label = done ? t.lastTrick : t.trick;
  return h("div.pair", { role: "group", "aria-label": label, is: { done } }, cards);
}

export function lastTrick({ view, names }) {
  const trick = latestTrick(view);
  if (!trick) return h("div.last");
  const cards = trick.cards.map((text, order) => {
    const seat = (trick.leader + order) % names.length;
    return card(text, { tile: true, best: seat === trick.winner, notes: [names[seat]] });
  });
  const group = { role: "group", "aria-label": t.lastTrick };
  const caption = h("span.caption", { "aria-hidden": true }, t.lastTrick);
  return h("div.last", group, caption, h("div", null, cards));
}
