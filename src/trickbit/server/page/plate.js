// What both felts show: a player's name plate, and the last trick.

import { card } from "./cards.js";
import { h } from "./dom.js";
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
