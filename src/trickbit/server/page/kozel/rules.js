// Kozel's rules as one table has them, for a player to read. The order of the cards and their
// points are the server's.

import { ask } from "../api.js";
import { card, chip, rankOf } from "../cards.js";
import { h, tableOf } from "../dom.js";
import { t } from "../words.js";
import { w } from "./words.js";

export async function explain(asked, signal, view) {
  const body = { rules: asked, trump: view?.trump };
  const { rules, trump, classes, card_points } = await ask("kozel/rules", { body, signal });
  const [trumps, plain] = classes;
  const spread = (cards, is) => h("div.spread", null, cards.map((text) => card(text, is)));
  const scoring = Object.entries(card_points).filter(([, points]) => points > 0);
  scoring.sort((a, b) => b[1] - a[1]);
  return [
    h("p", null, w.goal(rules)),
    h("h3", null, w.trumpOrder(t.suits[trump])),
    spread(trumps, { tile: true, trump: true }),
    h("h3", null, w.plainOrder),
    spread(plain, { tile: true }),
    h("h3", null, w.cardPoints),
    tableOf(
      "table.scores.even",
      scoring.map(([rank]) => rankOf(rank)),
      [scoring.map(([, points]) => points)],
    ),
    h("h3", null, w.tricksTitle),
    h("p", null, w.tricks),
    h("p", null, w.bar(rules)),
    h("p", null, w.firstLeader(rules), " ", chip(rules.first_leader)),
    h("h3", null, w.penaltiesTitle),
    h("p", null, w.scale(rules), " ", w.afterEggs[rules.eggs]),
    rules.catch_penalty > 0 && h("p", null, w.queenCaught(rules)),
    rules.redeal && redeals(rules),
  ];
}

function redeals(rules) {
  const policy = rules.redeal;
  const reasons = Object.keys(w.redealFor).filter((name) => policy[name]);
  if (!reasons.length) return null;
  return [
    h("h3", null, w.redealTitle),
    h("p", null, w.redealWhen(rules)),
    h("ul", null, reasons.map((name) => h("li", null, w.redealFor[name](policy[name])))),
    policy.suit_length > 0 && h("p", null, w.ordinary(policy)),
  ];
}
