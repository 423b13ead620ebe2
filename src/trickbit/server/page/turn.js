// A seat's turn: the cards that it lifts or picks, its hint, and the buttons that act on them.

import { complain } from "./api.js";
import { card, cardName, chip, suitChip } from "./cards.js";
import { button, focus, h, speak } from "./dom.js";
import { signed } from "./language.js";
import { t } from "./words.js";

const HINTS_SHOWN = 3;

export class Turn {
  chosen = null;
  #picked = []; // where several cards are chosen at once
  #hint = null;
  #seat;
  #game;
  #draw;

  constructor(seat, game, draw) {
    this.#seat = seat;
    this.#game = game;
    this.#draw = draw;
  }

  get #view() {
    return this.#seat.state.view;
  }

  get #picking() {
    return this.#view.legal.length > 0 && this.#game.picking?.(this.#view);
  }

  /** Whether a bot plays for this seat. */
  get isAway() {
    return Boolean(this.#seat.state.players[this.#view.seat]?.bot);
  }

  get mayAct() {
    return this.#view.legal.length > 0 && !this.isAway && !this.#seat.busy;
  }

  /** Forgets what the table has moved past. */
  movedOn() {
    this.chosen = null;
    this.#hint = null;
    this.#picked = this.#picked.filter((text) => this.#view.legal.includes(text));
  }

  prompt() {
    const view = this.#view;
    if (this.isAway) return t.botPlaysForYou;
    if (view.turn !== view.seat) return t.waitingFor(this.#seat.state.names[view.turn]);
    return this.#game.prompt?.(view) ?? (view.trick.length ? t.yourTurn : t.yourLead);
  }

  /** One of this seat's cards. */
  ownCard(text, { notes = [], ...options } = {}) {
    const { legal, phase = "play" } = this.#view;
    const several = this.#picking;
    const due = this.mayAct && (phase === "play" || Boolean(several));
    const pressed = several ? this.#picked.includes(text) : this.chosen === text;
    const hasRoom = !several || pressed || this.#picked.length < several.most;
    const isLegal = due && legal.includes(text) && hasRoom;
    return card(text, {
      ...options,
      onclick: () => (several ? this.#pick(text) : this.#tap(text)),
      pressed,
      off: !isLegal,
      legal: isLegal,
      barred: due && !isLegal,
      notes: [...notes, this.#hint?.best === text && t.hint, pressed && !several && t.pressAgain],
    });
  }

  buttons() {
    if (this.isAway) {
      return button("back", t.takeBack, () => this.#seat.send("take_back"), { primary: true });
    }
    const ask = () => this.#askHint().catch(complain);
    const hint = this.#seat.state.hints && button("hint", t.hint, ask, { on: this.mayAct });
    return [hint, this.#moveButtons()];
  }

  /** The hint in words, if there is one. */
  hintLine() {
    if (!this.#hint) return null;
    return [`${t.hint}:`, this.#hintParts().map((part) => [" ", part])];
  }

  #hintParts() {
    const { best, moves } = this.#hint;
    const cards = this.#hintedCards();
    if (!cards.length) return [this.#choiceName(best)];
    if (this.#picking || !moves.length) return cards.map(chip);
    const estimate = (move) => h("span.estimate", null, chip(move.card), " ", signed(move.value));
    const unit = h("span.unit", null, this.#game.w.hintUnit);
    return [...moves.slice(0, HINTS_SHOWN).map(estimate), unit];
  }

  #moveButtons() {
    const view = this.#view;
    const on = this.mayAct;
    if (this.#picking) {
      const { least, most, finish, label } = this.#picking;
      const { length } = this.#picked;
      const fits = least <= length && length <= most;
      const submit = () => this.#playPicked(finish);
      return button("play", label(length), submit, { on: on && fits, primary: true });
    }
    if (view.legal.length && view.phase && view.phase !== "play") {
      return view.legal.map((action) => {
        const suit = suitNamed(action);
        const label = [suit && suitChip(suit), h("span", null, this.#choiceName(action))];
        return button(action, label, () => this.#play(action), { on, primary: true, suit });
      });
    }
    const { chosen } = this;
    const submit = () => {
      this.#play(chosen);
      focus(document, chosen);
    };
    return button("play", t.play, submit, { on: on && Boolean(chosen), primary: true });
  }

  #choiceName(action) {
    return this.#game.w.choices?.[action] ?? t.suits[suitNamed(action)] ?? action;
  }

  #play(action) {
    return this.#seat.send("play", { action });
  }

  /** The first tap lifts a card and the second plays it, so a slip of the thumb costs nothing. */
  #tap(text) {
    if (this.chosen === text) return this.#play(text);
    this.chosen = text;
    this.#draw();
  }

  #pick(text) {
    const others = this.#picked.filter((other) => other !== text);
    this.#picked = this.#picked.includes(text) ? others : [...others, text];
    this.#draw();
  }

  /** The picked cards go one by one, and the first that does not get through ends the run. */
  async #playPicked(finish) {
    for (const action of [...this.#picked, finish]) {
      const before = this.#seat.state.version;
      await this.#play(action);
      if (this.#seat.state.version === before) return;
    }
  }

  async #askHint() {
    const hint = await this.#seat.ask("seat/hint");
    if (hint.version !== this.#seat.state.version) return;
    this.#hint = hint;
    const cards = this.#hintedCards();
    if (this.#picking) this.#picked = cards;
    else this.chosen = cards[0] ?? null;
    speak(`${t.hint}: ${cards.map(cardName).join(", ") || this.#choiceName(hint.best)}`);
    this.#draw();
  }

  /** The best card or, where several are picked, all that are as good. */
  #hintedCards() {
    const { best, moves } = this.#hint;
    if (!this.#view.hand.includes(best)) return [];
    if (!this.#picking || !moves.length) return [best];
    return moves.filter((move) => move.value === moves[0].value).map((move) => move.card);
  }
}

/** The suit of an action such as "trump:H". */
function suitNamed(action) {
  const suit = action.split(":")[1];
  return suit in t.suits ? suit : null;
}
