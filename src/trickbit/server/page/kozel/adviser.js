// The adviser for a real table: tap your hand, and then each card as it falls. Seats count from
// the player, who is 0, as the route has them.

import { ask } from "../api.js";
import { card, cardName, chip } from "../cards.js";
import { button, h, speak, tableOf } from "../dom.js";
import { labelled, tiles, toggle } from "../fields.js";
import { percent, signed } from "../language.js";
import { t } from "../words.js";
import { RealTable, dealt } from "./real-table.js";
import { w } from "./words.js";

const OTHERS = [1, 2, 3];
const PENALTIES = [0, 2, 4, 6, 8, 10];
const BARRED = [null, "us", "them", "both", "nobody"];
const SCORE = { ours: PENALTIES, theirs: PENALTIES, eggs: [0, 1, 2] };

export function adviser(screen) {
  const table = new RealTable();
  const { memo } = table;
  let isTurningUp = false; // whether a tap marks a card as face up, and does not play it

  async function consult(signal) {
    if (!table.isFull) return null;
    const { played, leader, face_up, barred, first_deal = false } = memo;
    const { ours = 0, theirs = 0, eggs = 0 } = memo;
    const score = !first_deal && { penalties: [ours, theirs], eggs };
    const body = { ...table.question, played, leader, face_up, barred, first_deal, ...score };
    const answer = await ask("kozel/advise", { body, signal });
    if (isTurningUp) return answer;
    speak(answer.advice ? `${w.advice} ${cardName(answer.advice.best)}` : prompt(answer));
    return answer;
  }

  /** Any card that has not fallen may be tapped while an answer is on its way. */
  function deckCard(text) {
    if (!table.isFull) return table.handCard(text);
    if (isTurningUp) return faceUpCard(text);
    const { answer } = table;
    const gone = memo.played.includes(text);
    const held = !gone && memo.hand.includes(text);
    const off = gone || Boolean(table.refusal) || answer?.playable.includes(text) === false;
    const move = answer?.advice?.moves.find((candidate) => candidate.card === text);
    const best = answer?.advice?.best === text;
    return card(text, {
      onclick: () => table.change({ played: [...memo.played, text] }),
      notes: [held && t.yourHand, move && signed(move.value)],
      badge: move && h("span.badge", { "--worth": Number(isAsGood(move)) }, signed(move.value)),
      ...{ off, gone, held, best, tile: true },
    });
  }

  /** The face-up cards are the first leader's, so they are in this hand only if it leads. */
  function faceUpCard(text) {
    const pressed = memo.face_up.includes(text);
    const others = memo.face_up.filter((other) => other !== text);
    const isLeaders = memo.hand.includes(text) === (memo.leader === 0);
    const hasRoom = others.length < table.facts.hand_size;
    const onclick = () => table.change({ face_up: pressed ? others : [...others, text] });
    return card(text, { onclick, pressed, off: !(isLeaders && hasRoom), tile: true });
  }

  function turnUp(value) {
    isTurningUp = value;
    table.change();
  }

  function faceUp() {
    const chips = memo.face_up.map((text) => [" ", chip(text)]);
    const label = isTurningUp ? w.done : w.markFaceUp;
    return [
      chips.length > 0 && h("p.face-up", null, w.faceUp, chips),
      button("face-up", label, () => turnUp(!isTurningUp), { primary: isTurningUp }),
    ];
  }

  function status() {
    const { answer } = table;
    if (!table.isFull) {
      const progress = w.chosen(memo.hand.length, table.facts.hand_size);
      return [h("h2", null, progress), h("p.aside", null, w.aboutAdvice)];
    }
    if (isTurningUp) return [h("h2", null, w.tapFaceUp), faceUp()];
    const setLeader = (leader) => table.change({ leader, face_up: [] });
    const places = w.places.map((place, seat) => [seat, place]);
    const leaders = !memo.played.length && [
      h("p.aside", { "aria-hidden": true }, w.whoLeads),
      tiles("leader", w.whoLeads, places, memo.leader, setLeader),
    ];
    if (!answer) return [h("h2", null, table.refusal ? w.cannotBe : t.thinking), leaders, faceUp()];
    return [
      h("h2", null, prompt(answer)),
      answer.advice && advice(answer.advice),
      leaders || [trick(answer), h("p.aside", null, w.taken(...answer.points))],
      faceUp(),
    ];
  }

  function undo() {
    const { hand, played, face_up } = memo;
    if (isTurningUp && !face_up.length) turnUp(false);
    else if (played.length && !isTurningUp) table.change({ played: played.slice(0, -1) });
    else if (face_up.length) table.change({ face_up: face_up.slice(0, -1) });
    else table.change(dealt(hand.slice(0, -1)));
  }

  function nextDeal() {
    isTurningUp = false;
    table.change({ ...dealt([]), barred: null });
  }

  function buttons() {
    const on = memo.hand.length > 0;
    return h(
      "div.halves",
      null,
      button("undo", w.undo, undo, { on }),
      button("clear", w.nextDeal, nextDeal, { on }),
    );
  }

  function settings() {
    const set = (name) => (value) => table.change({ [name]: value });
    const number = ([name, values]) =>
      labelled(name, w.score[name], values.map((n) => [n, String(n)]), memo[name] ?? 0, set(name));
    const teams = BARRED.map((who) => [who, w.barredTeams[who ?? "usual"]]);
    return [
      labelled("barred", w.whoIsBarred, teams, memo.barred ?? null, set("barred")),
      toggle("first_deal", w.firstDeal, Boolean(memo.first_deal), set("first_deal")),
      !memo.first_deal && Object.entries(SCORE).map(number),
    ];
  }

  const content = () => ({
    status: [buttons(), h("section.panel.verdict", null, status())],
    deck: deckCard,
    more: missingTrumps(table.answer?.advice?.trumps ?? {}),
    settings: settings(),
  });

  return table.start(screen, { name: "advise", consult, content });
}

const prompt = ({ turn }) => (turn === null ? w.dealOver : w.tapFor[turn]);

/** Whether the search cannot tell this move from the best. */
const isAsGood = (move) => move.loss <= (move.loss_error ?? 0);

function advice({ best, moves }) {
  const close = moves.filter((move) => move.card !== best && isAsGood(move));
  return [
    h("p.advice", null, w.advice, " ", chip(best)),
    close.length > 0 && h("p", null, w.asGood, close.map((move) => [" ", chip(move.card)])),
    h("p.aside", null, w.aboutValues),
  ];
}

/** The cards on the table, each with who played it. */
function trick({ trick: cards, players }) {
  const first = players.length - cards.length;
  const fallen = cards.map((text, order) => {
    const place = w.places[players[first + order]];
    return [h("span.estimate", null, place, " ", chip(text)), " "];
  });
  return cards.length > 0 && h("p", null, fallen);
}

function missingTrumps(chances) {
  const rows = Object.entries(chances).map(([text, bySeat]) => [
    chip(text),
    ...OTHERS.map((seat) => percent(Math.round(100 * bySeat[seat]) / 100)),
  ]);
  if (!rows.length) return null;
  const head = [h("span.unseen", null, w.trump), ...OTHERS.map((seat) => w.places[seat])];
  const title = h("h2", null, w.missingTrumps);
  return h("section.panel.missing", null, title, tableOf("table.scores", head, rows));
}
