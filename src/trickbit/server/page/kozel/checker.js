// The re-deal check for a real table: tap a hand, and read the verdict as soon as it is settled.

import { ask } from "../api.js";
import { card } from "../cards.js";
import { button, h, speak } from "../dom.js";
import { RealTable, dealt } from "./real-table.js";
import { w } from "./words.js";

const headline = (verdict) => (verdict.redeal ? w.verdictRedeal : w.verdictStands);

export function checker(screen) {
  const table = new RealTable();

  /** The verdict; null while the cards to come could still change it. */
  async function consult(signal) {
    const verdict = await ask("kozel/check", { body: { ...table.question, partial: true }, signal });
    if (verdict.redeal === null) return null;
    speak([headline(verdict), ...verdict.findings.map((found) => found.text)].join(" "));
    return verdict;
  }

  function status() {
    const verdict = table.answer;
    if (!verdict) {
      const progress = w.chosen(table.memo.hand.length, table.facts.hand_size);
      const about = h("p.aside", null, w.aboutCheck);
      return h("section.panel.verdict", null, h("h2", null, progress), about);
    }
    return h(
      "section.panel.verdict",
      { is: { redeal: verdict.redeal, stands: !verdict.redeal } },
      h("h2", null, headline(verdict)),
      verdict.findings.map(finding),
      !table.isFull && h("p.aside", null, w.whateverElse),
      table.isFull && !verdict.redeal && h("p", null, w.handPoints(verdict.points)),
    );
  }

  function content() {
    const clear = () => table.change(dealt([]));
    const more = button("clear", w.clear, clear, { on: table.memo.hand.length > 0 });
    return { status: status(), deck: (text) => table.handCard(text), more };
  }

  return table.start(screen, { name: "check", consult, content });
}

function finding({ reason, cards, text }) {
  const tiles = cards.map((held) => card(held, { tile: true }));
  const shown = [h("p.aside", null, w.cardsToShow), h("div.spread", null, tiles)];
  return h("div.finding", null, h("p", null, text), reason && shown);
}
