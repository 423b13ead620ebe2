// The screen of a seat or a spectator: what the games share around their felt.

import { complain } from "./api.js";
import { button, fill, h, speak } from "./dom.js";
import { GAMES } from "./games.js";
import { nowhere } from "./links.js";
import { keepTable } from "./memory.js";
import { series, sidePanels } from "./panels.js";
import { Seat } from "./seat.js";
import { ShownMatch } from "./shown-match.js";
import { isRival, isWatching, namesOf } from "./sides.js";
import { notice, spoken } from "./story.js";
import { Turn } from "./turn.js";
import { t } from "./words.js";

const HURRY_SECONDS = 10;

export function table({ root, rest: token, signal, offerRules }) {
  const felt = h("section.felt");
  const side = h("div.side");
  const clock = h("p.clock", { role: "timer", "aria-label": t.timeLeft });
  const open = { story: matchMedia("(min-width: 56rem)").matches };
  let game = null;
  let turn = null;
  let version = null;
  let isOver = false;
  let loaded = null;

  const seat = new Seat(token, signal, (news) => {
    const { state } = seat;
    if (state && !game) arrive(state);
    if (state && state.version !== version) {
      version = state.version;
      turn.movedOn();
      // A match's end and a rematch show on the felt, which Resign and Review lie a screen below.
      if (state.view.is_over !== isOver) scrollTo(0, 0);
      isOver = state.view.is_over;
      const sentences = news.map(spoken);
      if (news.some((event) => event.type === "deal_began")) {
        sentences.push(game.aboutDeal?.(state.view));
      }
      if (state.view.legal.length && !turn.isAway) sentences.push(turn.prompt());
      if (sentences.length) speak(sentences.join(" "));
    }
    draw(news.findLast((event) => event.type === "played")?.card);
    drawSide();
  });
  const shown = new ShownMatch(seat, drawSide);

  function drawSide() {
    if (seat.state && !seat.gone) fill(side, sidePanels(seat, token, game, open, shown));
  }

  function arrive({ view, players }) {
    game = GAMES[view.game];
    turn = new Turn(seat, game, draw);
    const tokens = players.map((_, number) => (number === view.seat ? token : null));
    if (!isWatching(view)) keepTable(view.game, players, tokens);
    offerRules(() => ({ game: view.game, rules: view.rules, view: seat.state.view }));
    game.load?.(signal).then((answer) => {
      loaded = answer;
      draw();
    }, complain);
    const ticking = setInterval(tick, 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  function tick() {
    const left = seat.secondsLeft;
    const text = left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, 0)}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.hidden = left === null;
    clock.classList.toggle("hurry", left !== null && left <= HURRY_SECONDS);
  }

  function ending() {
    const { state } = seat;
    const { view } = state;
    const won = view.winner !== null && !isRival(view, view.winner);
    let outcome = won ? t.youWon : t.youLost;
    if (view.winner === null) outcome = t.drawn;
    else if (isWatching(view)) outcome = t.wonBy(namesOf(state, view.winner));
    const again = () => seat.send("rematch");
    return [
      h("div.status", null, h("h2.final", { is: { won } }, outcome), series(state)),
      turn.isAway && turn.buttons(),
      !isWatching(view) && button("rematch", t.rematch, again, { on: !seat.busy, primary: true }),
    ];
  }

  function controls() {
    const { view } = seat.state;
    const told = turn.hintLine() ?? notice(seat.events, game.isQuiet);
    const playing = () => [
      h("div.status", null, h("p.prompt", { is: { yours: turn.mayAct } }, turn.prompt()), clock),
      isWatching(view) ? h("span.tag", null, t.watching) : h("div.actions", null, turn.buttons()),
    ];
    return [
      h("p.notice", null, h("span", null, told)),
      h("div.controls", null, view.is_over ? ending() : playing()),
    ];
  }

  /** `fresh` is the card that has just been played. */
  function draw(fresh) {
    if (signal.aborted) return;
    if (seat.gone) return nowhere(root, seat.gone);
    const { state, events } = seat;
    if (!state) return;
    const hadFocus = felt.contains(document.activeElement);
    document.title = `${turn.mayAct ? `${t.yourTurn} · ` : ""}${game.w.title} · trickbit`;
    if (!felt.isConnected) fill(root, felt, side);
    root.className = "table";
    Object.assign(felt.dataset, { game: state.view.game, version, acting: turn.mayAct });
    const { far, near } = game.felt({ state, events, turn, fresh, loaded, controls: controls() });
    const title = h("h1.unseen", null, game.w.title);
    fill(felt, title, h("div.far", null, far), h("div.near", null, near));
    // The card that had the focus has been played: a keyboard goes on from the hand.
    if (hadFocus && !felt.contains(document.activeElement)) {
      const next = felt.querySelector('.own [tabindex="0"]') ?? felt.querySelector(".button");
      next?.focus({ preventScroll: true });
    }
    tick();
  }
}
