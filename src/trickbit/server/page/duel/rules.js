// Duel's rules, for a player to read. The scoring table's figures are the server's.

import { ask } from "../api.js";
import { chip } from "../cards.js";
import { h, tableOf } from "../dom.js";
import { w } from "./words.js";

const EXAMPLE_LEAD = "9H"; // the words have one reply of each kind to it

export async function explain(rules, signal) {
  const scores = await ask("duel/scores", { signal });
  const rows = Object.entries(w.replies).map(([reply, kind]) => {
    const [toLeader, toResponder] = scores[EXAMPLE_LEAD][reply];
    return [[chip(reply), " ", kind], h("b", null, toResponder), toLeader];
  });
  return [
    h("p", null, w.goal(rules)),
    h("h3", null, w.tricksTitle),
    h("p", null, w.tricks(rules)),
    h("p", null, w.ifLed, " ", chip(EXAMPLE_LEAD)),
    tableOf("table.scores", Object.values(w.scoreColumns), rows),
    h("h3", null, w.bonusTitle),
    h("p", null, w.aboutBonus),
    h("p", null, w.aboutPayout),
    h("h3", null, w.dealsTitle),
    h("p", null, w.deals(rules)),
  ];
}
