// The screen of one seat: what both games share around their felt.

import { ask, complain } from "./api.js";
import { card, cardName, chip, suitChip } from "./cards.js";
import { button, fill, focus, h, speak } from "./dom.js";
import * as duel from "./duel.js";
import * as kozel from "./kozel.js";
import { nameOf, t } from "./language.js";
import { nowhere } from "./links.js";
import { keepTable } from "./memory.js";
import { Seat } from "./seat.js";
import { sidePanels } from "./side.js";
import { isOurs, spoken, tell, written } from "./story.js";

const GAMES = { kozel, duel };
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
  let scores = null;

  const seat = new Seat(token, signal, (news) => {
    const { state } = seat;
    if (state && state.version !== version) {
      if (version === null) arrive(state);
      [version, chosen, hint] = [state.version, null, null];
      fresh = news.findLast((event) => event.type === "played")?.card;
      const sentences = news.map((event) => tell(state, event)).filter(Boolean);
      if (state.view.legal.length && !isAway()) sentences.push([prompt()]);
      if (sentences.length) speak(sentences.map(spoken).join(" "));
    }
    draw();
    fresh = null;
  });

  const isAway = () => Boolean(seat.state.players[seat.state.view.seat].bot);
  const mayAct = () => seat.state.view.legal.length > 0 && !isAway() && !seat.busy;
  const play = (action) => seat.send("play", { action });

  function arrive({ view, players }) {
    const tokens = players.map((_, number) => (number === view.seat ? token : null));
    keepTable(view.game, players, tokens);
    if (view.game !== "duel") return;
    ask("duel/scores", { signal }).then((answer) => {
      scores = answer;
      draw();
    }, complain);
  }

  /** The first tap lifts a card and the second plays it, so a slip of the thumb costs nothing. */
  function tap(text) {
    if (chosen === text) return play(text);
    chosen = text;
    draw();
  }

  async function askHint() {
    const answer = await seat.ask("seat/hint");
    if (answer.version !== version) return;
    hint = answer;
    if (hint.moves.length) chosen = hint.best;
    speak(`${t.hint}: ${hint.moves.length ? cardName(hint.best) : choiceName(hint.best)}`);
    draw();
  }

  function prompt() {
    const { view, players } = seat.state;
    if (isAway()) return t.botPlaysForYou;
    if (view.turn !== view.seat) return t.waitingFor(nameOf(players, view.turn));
    if (view.phase === "trump") return t.nameTrump;
    if (view.phase === "redeal") return view.reasons.length ? t.mayClaim : t.noClaim;
    return view.trick.length ? t.yourTurn : t.yourLead;
  }

  /** What happened last; until a deal's first trick is over, all that led up to it. */
  function notice() {
    const { state, events } = seat;
    if (hint) return [`${t.hint}: `, hintLine()];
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
    if (!hint.moves.length) return choiceName(hint.best);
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
    if (view.legal.length && view.phase && view.phase !== "play") {
      const choice = (action) => {
        const suit = action.split(":")[1];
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
      const again = h("a.button.primary", { href: "#" }, t.newTable);
      const verdict = h("h2.prompt.final", { is: { won } }, won ? t.youWon : t.youLost);
      return [told, h("div.controls", null, verdict, again)];
    }
    const line = h("p.prompt", { is: { yours: mayAct() } }, prompt());
    return [told, h("div.controls", null, line, h("div.actions", null, actions()))];
  }

  /** One of this seat's cards. */
  function ownCard(text, { notes = [], ...options } = {}) {
    const { legal, phase = "play" } = seat.state.view;
    const due = mayAct() && phase === "play";
    const isLegal = due && legal.includes(text);
    const pressed = chosen === text;
    return card(text, {
      ...options,
      onclick: tap,
      pressed,
      off: !isLegal,
      legal: isLegal,
      barred: due && !isLegal,
      notes: [...notes, hint?.best === text && t.hint, pressed && t.pressAgain],
    });
  }

  function draw() {
    if (signal.aborted) return;
    if (seat.gone) return nowhere(root);
    const { state } = seat;
    if (!state) return;
    const { view } = state;
    const game = GAMES[view.game];
    const hadFocus = felt.contains(document.activeElement);
    document.title = `${mayAct() ? `${t.yourTurn} · ` : ""}${t.games[view.game]} · trickbit`;
    if (!felt.isConnected) fill(root, felt, side);
    root.className = "table";
    Object.assign(felt.dataset, { game: view.game, version, acting: mayAct() });
    fill(
      felt,
      h("h1.unseen", null, t.games[view.game]),
      game.felt({ state, chosen, fresh, scores, ownCard, controls: controls() }),
    );
    // The card that had the focus has been played: a keyboard goes on from the hand.
    if (hadFocus && !felt.contains(document.activeElement)) {
      felt.querySelector('.own [tabindex="0"], a.button')?.focus({ preventScroll: true });
    }
    fill(side, sidePanels(seat, token, game, open));
  }

  return draw;
}

function choiceName(action) {
  return t.choices[action] ?? t.suits[action.split(":")[1]];
}
