// The look back at a finished Kozel deal, with all hands open.

import { complain } from "./api.js";
import { chip } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { nameOf, t } from "./language.js";

export function reviewButton(seat, deal) {
  const label = [t.review, h("span.unseen", null, `: ${t.dealNumber(deal)}`)];
  return button(`review-${deal}`, label, () => show(seat, deal).catch(complain), { small: true });
}

async function show(seat, deal) {
  const { hands, moves } = await seat.ask(`seat/review?deal=${deal}`);
  const hand = (cards, number) => [
    h("dt", null, h("bdi", null, nameOf(seat.state.players, number))),
    h("dd", null, cards.map((text) => [chip(text), " "])),
  ];
  dialog(t.dealNumber(deal), [
    h("dl.hands", null, hands.map(hand)),
    h("p.aside", null, t.aboutReview),
    h("ol.moves", null, moves.map(move)),
  ]);
}

function move({ played, best }) {
  const penalties = best.penalty - played.penalty;
  const gain = penalties ? t.gainPenalties(penalties) : t.gainPoints(best.points - played.points);
  const better = [t.better, " ", chip(best.card), " ", gain];
  const isBest = played.card === best.card;
  return h("li", { is: { slip: !isBest } }, chip(played.card), " ", isBest ? t.wasBest : better);
}
