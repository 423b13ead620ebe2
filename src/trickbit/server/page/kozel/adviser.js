// The adviser for a real table: tap your hand, and then each card as it falls. Seats count from
// the player, who is 0, as the route has them.

import { ask } from "../api.js";
import { card, cardName, chip } from "../cards.js";
import { button, h, speak, tableOf } from "../dom.js";
import { labelled, tiles, toggle } from "../fields.js";
import { percent, signed } from "../language.js";
import { t } from "../words.js";
import { RealTable } from "./real-table.js";
import { w } from "./words.js";

const OTHERS = [1, 2, 3];
const PENALTIES = [0, 2, 4, 6, 8, 10];
const SCORE = { ours: PENALTIES, theirs: PENALTIES, eggs: [0, 1, 2] };

export function adviser(screen) {
  const table = new RealTable();
  const { memo } = table;

  async function consult(signal) {
    if (!table.isFull) return null;
    const { played, leader, first_deal = false, ours = 0, theirs = 0, eggs = 0 } = memo;
    const score = !first_deal && { penalties: [ours, theirs], eggs };
    const body = { ...table.question, played, leader, first_deal, ...score };
    const answer = await ask("kozel/advise", { body, signal });
    speak(answer.advice ? `${w.advice} ${cardName(answer.advice.best)}` : prompt(answer));
    return answer;
  }

  /** Any card that has not fallen may be tapped while an answer is on its way. */
  function deckCard(text) {
    if (!table.isFull) return table.handCard(text);
    const { answer } = table;
    const gone = memo.played.includes(text);
    const held = !gone && memo.hand.includes(text);
    const off = gone || Boolean(table.refusal) || answer?.playable.includes(text) === false;
    const move = answer?.advice?.moves.find((candidate) => candidate.card === text);
    const best = answer?.advice?.best === text;
    return card(text, {
      onclick: () => table.change({ played: [...memo.played, text] }),
      notes: [held && t.yourHand, move && signed(move.value)],
      badge: move && h("span.badge", { "--worth": Number(best) }, signed(move.value)),
      ...{ off, gone, held, best, tile: true },
    });
  }

  function status() {
    const { answer } = table;
    if (!table.isFull) {
      const progress = w.chosen(memo.hand.length, table.facts.hand_size);
      return [h("h2", null, progress), h("p.aside", null, w.aboutAdvice)];
    }
    const places = w.places.map((place, seat) => [seat, place]);
    const leaders = !memo.played.length && [
      h("p.aside", { "aria-hidden": true }, w.whoLeads),
      tiles("leader", w.whoLeads, places, memo.leader, (leader) => table.change({ leader })),
    ];
    if (!answer) return [h("h2", null, table.refusal ? w.cannotBe : t.thinking), leaders];
    return [
      h("h2", null, prompt(answer)),
      answer.advice && advice(answer.advice),
      leaders || [trick(answer), h("p.aside", null, w.taken(...answer.points))],
    ];
  }

  function buttons() {
    const list = memo.played.length ? "played" : "hand";
    const back = { [list]: memo[list].slice(0, -1) };
    const on = memo.hand.length > 0;
    return h(
      "div.halves",
      null,
      button("undo", w.undo, () => table.change(back), { on }),
      button("clear", w.nextDeal, () => table.change({ hand: [], played: [] }), { on }),
    );
  }

  function settings() {
    const set = (name) => (value) => table.change({ [name]: value });
    const number = ([name, values]) =>
      labelled(name, w.score[name], values.map((n) => [n, String(n)]), memo[name] ?? 0, set(name));
    return [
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

function advice({ best, moves }) {
  const close = moves.filter((move) => move.card !== best && move.loss <= (move.loss_error ?? 0));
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
