// The screen of one seat: what the games share around their felt.

import { complain } from "./api.js";
import { card, cardName, chip, suitChip } from "./cards.js";
import { button, fill, focus, h, speak } from "./dom.js";
import { GAMES, tell } from "./games.js";
import { nameOf, t } from "./language.js";
import { nowhere } from "./links.js";
import { keepTable } from "./memory.js";
import { Seat } from "./seat.js";
import { sidePanels } from "./side.js";
import { isOurs, spoken, written } from "./story.js";

const HINTS_SHOWN = 3;
const OPENING = ["caught", "deal_ended", "redealt", "fined", "trump_set"];
const LATEST = ["trick_taken", "trick_scored", "resigned", "handed_over", "taken_back"];

export function table(root, token, signal) {
  const felt = h("section.felt");
  const side = h("div.side");
  const open = { story: matchMedia("(min-width: 56rem)").matches };
  let version = null;
  let chosen = null;
  let hint = null;
  let fresh = null; // the card that has just been played
  let picked = []; // where several cards are chosen at once
  let loaded = null;

  const seat = new Seat(token, signal, (news) => {
    const { state } = seat;
    if (state && state.version !== version) {
      if (version === null) arrive(state);
      version = state.version;
      chosen = hint = null;
      picked = picked.filter((text) => state.view.legal.includes(text));
      fresh = news.findLast((event) => event.type === "played")?.card;
      const sentences = news.map((event) => tell(state, event)).filter(Boolean);
      if (state.view.legal.length && !isAway()) sentences.push([prompt()]);
      if (sentences.length) speak(sentences.map(spoken).join(" "));
    }
    draw();
    fresh = null;
  });

  const game = () => GAMES[seat.state.view.game];
  const picking = () => seat.state.view.legal.length > 0 && game().picking?.(seat.state.view);
  const isAway = () => Boolean(seat.state.players[seat.state.view.seat].bot);
  const mayAct = () => seat.state.view.legal.length > 0 && !isAway() && !seat.busy;
  const play = (action) => seat.send("play", { action });

  function arrive({ view, players }) {
    const tokens = players.map((_, number) => (number === view.seat ? token : null));
    keepTable(view.game, players, tokens);
    game().load?.(signal).then((answer) => {
      loaded = answer;
      draw();
    }, complain);
  }

  /** The first tap lifts a card and the second plays it, so a slip of the thumb costs nothing. */
  function tap(text) {
    if (chosen === text) return play(text);
    chosen = text;
    draw();
  }

  function pick(text) {
    picked = picked.includes(text) ? picked.filter((other) => other !== text) : [...picked, text];
    draw();
  }

  /** The picked cards go one by one, and the first that does not get through ends the run. */
  async function playPicked(finish) {
    for (const action of [...picked, finish]) {
      const before = version;
      await play(action);
      if (version === before) return;
    }
  }

  async function askHint() {
    const answer = await seat.ask("seat/hint");
    if (answer.version !== version) return;
    hint = answer;
    if (picking()) picked = hintedCards();
    else if (hint.moves.length) chosen = hint.best;
    const cards = hintedCards().map(cardName).join(", ");
    speak(`${t.hint}: ${cards || choiceName(hint.best)}`);
    draw();
  }

  /** The best card or, where several are picked, all that are as good. */
  function hintedCards() {
    if (!seat.state.view.hand.includes(hint.best)) return [];
    if (!picking() || !hint.moves.length) return [hint.best];
    return hint.moves.filter((move) => move.value === hint.moves[0].value).map((move) => move.card);
  }

  function prompt() {
    const { view, players } = seat.state;
    if (isAway()) return t.botPlaysForYou;
    if (view.turn !== view.seat) return t.waitingFor(nameOf(players, view.turn));
    return game().prompt?.(view) ?? (view.trick.length ? t.yourTurn : t.yourLead);
  }

  /** What happened last; until a deal's first trick is over, all that led up to it. */
  function notice() {
    const { state, events } = seat;
    if (hint) return [`${t.hint}: `, hintLine()];
    const own = game().noticed?.(events);
    if (own) return own.map((event) => written(tell(state, event) ?? []));
    const latest = events.findLastIndex((event) => LATEST.includes(event.type));
    const opening = events.slice(latest + 1).filter((event) => OPENING.includes(event.type));
    const told = (opening.length ? opening : [events[latest]]).filter(Boolean);
    const lastTrump = told.findLast((event) => event.type === "trump_set");
    const redeals = told.filter((event) => event.type === "redealt");
    return told.map((event) => {
      if (event.type === "trump_set" && event !== lastTrump) return null;
      if (event.type !== "redealt") return written(tell(state, event) ?? []);
      const times = redeals.length > 1 ? ` ×${redeals.length}` : "";
      return event === redeals[0] && [h("mark", null, t.events.redealt, times), " "];
    });
  }

  function hintLine() {
    const cards = hintedCards();
    if (!cards.length) return choiceName(hint.best);
    if (picking()) return cards.map((text) => [chip(text), " "]);
    const digits = { signDisplay: "exceptZero", maximumFractionDigits: 1 };
    const moves = hint.moves.slice(0, HINTS_SHOWN).map((move) => {
      const value = move.value.toLocaleString(t.code, digits).replace("-", "−");
      return [h("span.estimate", null, chip(move.card), " ", value), " "];
    });
    return [moves, h("span.unit", null, t.hintUnits[hint.unit])];
  }

  function actions() {
    const { view } = seat.state;
    const on = mayAct();
    if (isAway()) {
      return button("back", t.takeBack, () => seat.send("take_back"), { primary: true });
    }
    const advice = button("hint", t.hint, () => askHint().catch(complain), { on });
    if (picking()) {
      const { least, most, finish, label } = picking();
      const fits = least <= picked.length && picked.length <= most;
      const submit = () => playPicked(finish);
      return [advice, button("play", label(picked.length), submit, { on: on && fits, primary: true })];
    }
    if (view.legal.length && view.phase && view.phase !== "play") {
      const choice = (action) => {
        const suit = !t.choices[action] && action.split(":")[1];
        const label = [suit && suitChip(suit), h("span", null, choiceName(action))];
        return button(action, label, () => play(action), { on, primary: true, suit });
      };
      return [advice, view.legal.map(choice)];
    }
    const submit = () => {
      play(chosen);
      focus(felt, chosen);
    };
    return [advice, button("play", t.play, submit, { on: on && Boolean(chosen), primary: true })];
  }

  function controls() {
    const { view } = seat.state;
    const told = h("p.notice", null, h("span", null, notice()));
    if (view.is_over) {
      const won = isOurs(view, view.winner);
      const outcome = view.winner === null ? t.drawn : won ? t.youWon : t.youLost;
      const again = h("a.button.primary", { href: "#" }, t.newTable);
      const verdict = h("h2.prompt.final", { is: { won } }, outcome);
      return [told, h("div.controls", null, verdict, again)];
    }
    const line = h("p.prompt", { is: { yours: mayAct() } }, prompt());
    return [told, h("div.controls", null, line, h("div.actions", null, actions()))];
  }

  /** One of this seat's cards. */
  function ownCard(text, { notes = [], ...options } = {}) {
    const { legal, phase = "play" } = seat.state.view;
    const several = picking();
    const due = mayAct() && (phase === "play" || Boolean(several));
    const pressed = several ? picked.includes(text) : chosen === text;
    const hasRoom = !several || pressed || picked.length < several.most;
    const isLegal = due && legal.includes(text) && hasRoom;
    return card(text, {
      ...options,
      onclick: several ? pick : tap,
      pressed,
      off: !isLegal,
      legal: isLegal,
      barred: due && !isLegal,
      notes: [...notes, hint?.best === text && t.hint, pressed && !several && t.pressAgain],
    });
  }

  function draw() {
    if (signal.aborted) return;
    if (seat.gone) return nowhere(root);
    const { state } = seat;
    if (!state) return;
    const { view } = state;
    const hadFocus = felt.contains(document.activeElement);
    document.title = `${mayAct() ? `${t.yourTurn} · ` : ""}${t.games[view.game]} · trickbit`;
    if (!felt.isConnected) fill(root, felt, side);
    root.className = "table";
    Object.assign(felt.dataset, { game: view.game, version, acting: mayAct() });
    fill(
      felt,
      h("h1.unseen", null, t.games[view.game]),
      game().felt({ state, chosen, fresh, loaded, ownCard, controls: controls() }),
    );
    // The card that had the focus has been played: a keyboard goes on from the hand.
    if (hadFocus && !felt.contains(document.activeElement)) {
      felt.querySelector('.own [tabindex="0"], a.button')?.focus({ preventScroll: true });
    }
    fill(side, sidePanels(seat, token, game(), open));
  }

  return draw;
}

function choiceName(action) {
  return t.choices[action] ?? t.suits[action.split(":")[1]];
}
