// What the re-deal check and the adviser share: one hand of real cards, the rules that it is
// played by, and the deck in which it is tapped. The browser remembers all of it.

import { Refusal, ask, complain, superseding } from "../api.js";
import { SUITS, bySuit, card, suitChip } from "../cards.js";
import { fill, folding, h, roving } from "../dom.js";
import { tiles } from "../fields.js";
import { recall, remember } from "../memory.js";
import { t } from "../words.js";
import * as house from "./house-rules.js";
import { w } from "./words.js";

/** The edits that give a hand. What was seen of the deal belonged to the hand before it. */
export const dealt = (hand) => ({ hand, played: [], face_up: [] });

export class RealTable {
  memo = { ...house.newDraft(), ...dealt([]), leader: 0, ...recall("checker") };
  facts = null; // what follows from the rules
  answer = null; // to the question as it now stands
  refusal = null;
  #factsFor = null;
  #open = {};
  #catalogue;
  #root;
  #nextSignal;
  #tool;

  /**
   * A tool gives its `name` in the address, `consult(signal)`, which asks the server about the
   * hand, and `content()`, which is {status, deck, more, settings}.
   */
  async start({ root, signal, offerRules }, tool) {
    this.#root = root;
    this.#tool = tool;
    this.#nextSignal = superseding(signal);
    this.#catalogue = await ask("catalogue", { signal });
    offerRules(() => ({ game: "kozel", rules: house.rulesOf(this.memo), view: this.facts }));
    await this.change();
  }

  /** The rules, the trump and the hand, as the server takes them. */
  get question() {
    return { rules: house.rulesOf(this.memo), trump: this.facts.trump, hand: this.memo.hand };
  }

  get isFull() {
    return this.memo.hand.length === this.facts.hand_size;
  }

  /** Makes an edit and asks anew. An answer that arrives after a later edit is dropped. */
  async change(edits) {
    const signal = this.#nextSignal();
    remember("checker", Object.assign(this.memo, edits));
    this.answer = null;
    this.refusal = null;
    try {
      if (this.facts) this.#draw();
      await this.#learnRules(signal);
      this.answer = await this.#tool.consult(signal);
    } catch (error) {
      if (!(error instanceof Refusal && this.facts)) return complain(error);
      this.refusal = error;
    }
    this.#draw();
  }

  /** A card of the deck, which a tap puts into the hand or takes out of it. */
  handCard(text) {
    const { hand } = this.memo;
    const pressed = hand.includes(text);
    const others = hand.filter((other) => other !== text);
    const onclick = () => this.change(dealt(pressed ? others : [...others, text]));
    return card(text, { onclick, pressed, off: this.isFull && !pressed, tile: true });
  }

  async #learnRules(signal) {
    const { memo } = this;
    const body = { rules: house.rulesOf(memo), trump: memo.trump };
    if (JSON.stringify(body) === this.#factsFor) return;
    this.facts = await ask("kozel/rules", { body, signal });
    this.#factsFor = JSON.stringify(body);
    const isInDeck = (text) => this.facts.deck.includes(text);
    const tapped = [...memo.hand, ...memo.played, ...memo.face_up];
    if (!tapped.every(isInDeck)) Object.assign(memo, dealt(memo.hand.filter(isInDeck)));
  }

  #draw() {
    const { status, deck, more, settings } = this.#tool.content();
    const changed = () => this.change();
    const context = [this.#catalogue, this.memo, changed];
    const suits = SUITS.map((suit) => [suit, [suitChip(suit), h("span", null, t.suits[suit])]]);
    const grid = { role: "group", "aria-label": w.deck, "--across": this.facts.hand_size };
    const tab = (name, label) =>
      h("a", { href: `#${name}`, "aria-current": name === this.#tool.name ? "page" : null }, label);
    const problem = this.refusal && h("p.problem", { role: "alert" }, this.refusal.message);
    const setTrump = (trump) => this.change({ trump });
    this.#root.className = "sheet real-table";
    fill(
      this.#root,
      h("h1.unseen", null, w.navigation),
      h("div.tabs", null, tab("check", w.checkTitle), tab("advise", w.adviseTitle)),
      h("div.felt.deck", null, roving(h("div.grid", grid, bySuit(this.facts.deck).map(deck)))),
      h("div.answers", null, problem, status, more),
      h(
        "section.panel.settings",
        null,
        h("h2", null, w.trump),
        tiles("suit", w.trump, suits, this.memo.trump ?? this.facts.trump, setTrump),
        house.presetField(...context),
        settings,
        folding(this.#open, "options", w.redealOptions, house.redealFields(...context, false)),
      ),
    );
  }
}
