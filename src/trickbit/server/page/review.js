// The look back at a finished deal, with all hands open.

import { complain } from "./api.js";
import { chip } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, fill, h, tableOf } from "./dom.js";
import { t } from "./words.js";

export function reviewButton(seat, game, match, deal) {
  const label = [t.review, h("span.unseen", null, `: ${t.dealNumber(deal)}`)];
  return button(`review-${deal}`, label, () => show(seat, game, match, deal), { small: true });
}

async function show(seat, game, match, deal) {
  const content = h("div", { "aria-live": "polite" }, h("p.aside", null, t.thinking));
  const box = dialog(`${t.review}: ${t.dealNumber(deal).toLowerCase()}`, content);
  const hand = (cards, number) => [
    h("dt", null, h("bdi", null, seat.state.names[number])),
    h("dd", null, cards.map((text) => [chip(text), " "])),
  ];
  const row = ({ lead, played, best }, place) => {
    const own = [chip(played.card), lead && [" ", t.inReplyTo, " ", chip(lead)]];
    if (played.card === best.card) return [place + 1, own, h("span.aside", null, "—"), ""];
    return [place + 1, own, chip(best.card), h("span.cost", null, game.cost(played, best))];
  };
  try {
    const { hands, moves } = await seat.ask(`seat/review?match=${match}&deal=${deal}`);
    const isRough = moves.some((move) => move.exact === false);
    const isFlawless = moves.every(({ played, best }) => played.card === best.card);
    fill(
      content,
      h("p.aside", null, t.aboutReview, isRough && [" ", t.notExact]),
      isFlawless && h("p.flawless", null, t.noMistakes),
      tableOf("table.scores.moves", Object.values(t.reviewColumns), moves.map(row)),
      h("dl.hands", null, hands.map(hand)),
    );
  } catch (error) {
    box?.close();
    complain(error);
  }
}
