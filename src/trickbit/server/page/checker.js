// The re-deal check for a live table: tap a hand, and read the verdict and the cards to show.

import { ask, complain } from "./api.js";
import { SUITS, bySuit, card, suitChip } from "./cards.js";
import { button, fill, folding, h, roving, speak } from "./dom.js";
import { tiles } from "./fields.js";
import * as house from "./house-rules.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";

export async function checker(root, _, signal) {
  const catalogue = await ask("catalogue", { signal });
  const draft = recall("checker") ?? house.newDraft();
  const question = () => ({ rules: house.rulesOf(draft), trump: draft.trump });
  const open = {};
  let facts = await ask("kozel/rules", { body: question(), signal });
  let hand = [];
  let verdict = null;
  let edits = 0;

  /** Asks anew. An answer that arrives after a later edit is dropped. */
  async function update(rulesToo) {
    const edit = ++edits;
    verdict = null;
    remember("checker", draft);
    draw();
    if (rulesToo) {
      const asked = JSON.stringify(question());
      const answer = await ask("kozel/rules", { body: question(), signal });
      if (asked !== JSON.stringify(question())) return;
      facts = answer;
      hand = hand.filter((text) => facts.deck.includes(text));
      if (edit !== edits) return update(false);
    }
    if (hand.length === facts.hand_size) {
      const answer = await ask("kozel/check", { body: { ...question(), hand }, signal });
      if (edit !== edits) return;
      verdict = answer;
      speak([headline(), ...verdict.findings.map(sentence)].join(" "));
    }
    draw();
    if (verdict) root.querySelector(".verdict").scrollIntoView({ block: "nearest" });
  }

  const rulesChanged = () => update(true).catch(complain);

  function setHand(cards) {
    hand = cards;
    update(false).catch(complain);
  }

  const tap = (text) =>
    setHand(hand.includes(text) ? hand.filter((c) => c !== text) : [...hand, text]);
  const headline = () => (verdict.redeal ? t.verdictRedeal : t.verdictStands);

  function sentence({ reason, cards, disputed }) {
    const policy = draft.changes.redeal ?? catalogue.presets[draft.preset].redeal;
    if (!reason) return t.notCounted;
    const text = t.findings[reason]({ ...policy, points: verdict.points, count: cards.length });
    return disputed ? `${text} ${t.counted}` : text;
  }

  function finding(found) {
    const cards = found.cards.map((text) => card(text, { tile: true }));
    const shown = [h("p.aside", null, t.cardsToShow), h("div.spread", null, cards)];
    return h("div.finding", null, h("p", null, sentence(found)), found.reason && shown);
  }

  function result() {
    if (!verdict) {
      const progress = t.chosen(hand.length, facts.hand_size);
      return h("section.panel.verdict", null, h("h2", null, progress));
    }
    return h(
      "section.panel.verdict",
      { is: { redeal: verdict.redeal, stands: !verdict.redeal } },
      h("h2", null, headline()),
      verdict.findings.map(finding),
      !verdict.redeal && h("p", null, t.handPoints(verdict.points)),
    );
  }

  function draw() {
    const full = hand.length >= facts.hand_size;
    const deck = bySuit(facts.deck).map((text) => {
      const pressed = hand.includes(text);
      return card(text, { onclick: tap, pressed, off: full && !pressed, tile: true });
    });
    const suits = SUITS.map((s) => [s, [suitChip(s), h("span", null, t.suits[s])]]);
    const setTrump = (suit) => {
      draft.trump = suit;
      rulesChanged();
    };
    const context = [catalogue, draft, rulesChanged];
    const grid = { role: "group", "aria-label": t.deck, "--across": facts.hand_size };
    root.className = "sheet narrow";
    fill(
      root,
      h("h1", null, t.checkTitle),
      h("p.lead", null, t.aboutCheck),
      h("div.felt.deck", null, roving(h("div.grid", grid, deck))),
      result(),
      button("clear", t.clear, () => setHand([]), { on: hand.length > 0, wide: true }),
      h(
        "section.panel",
        null,
        h("h2", null, t.trump),
        tiles("suit", t.trump, suits, draft.trump ?? facts.trump, setTrump),
        house.presetField(...context),
        folding(open, "options", t.redealOptions, house.redealFields(...context, false)),
      ),
    );
  }

  return draw;
}
