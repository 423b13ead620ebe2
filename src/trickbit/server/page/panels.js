// Beside the felt: the score sheet, the story of the deal and the seat's other commands.

import { complain } from "./api.js";
import { dialog } from "./dialog.js";
import { button, folding, h, tableOf } from "./dom.js";
import { labelled } from "./fields.js";
import { tableId } from "./memory.js";
import { reviewButton } from "./review.js";
import { isWatching, namesOf, scores } from "./sides.js";
import { thisDeal, written } from "./story.js";
import { t } from "./words.js";

export function sidePanels(seat, token, game, open, shown) {
  return [
    h("section.panel", null, h("h2", null, t.scoreSheet), scoreSheet(seat, game, shown)),
    h("section.panel", null, folding(open, "story", t.story, story(seat.events))),
    h("section.panel.menu", { "aria-label": t.menu }, menu(seat, token, shown)),
  ];
}

/** The matches that each side has won, once there has been one. */
export function series({ view, series: { match, wins } }) {
  if (match === 1 && !view.is_over) return null;
  return h("p.series", null, t.series, " ", h("b", null, scores(view, wins)));
}

function scoreSheet(seat, game, shown) {
  const { state } = seat;
  const { view, match } = shown;
  const sides = [0, 1].map((side) => h("bdi", null, namesOf(state, side).join(", ")));
  const { head, rows } = game.sheet(view);
  if (game.cost && !isWatching(view) && (view.is_over || !game.REVIEWS_WAIT)) {
    head.push(h("span.unseen", null, t.review));
    view.results.forEach(({ number }, row) => rows[row].push(reviewButton(seat, game, match, number)));
  }
  const nothing = h("p.aside", null, view.is_over ? t.noDeals : t.noResults);
  return [
    h("p.sides", null, scores(view, sides)),
    series(state),
    matchField(state.series.match, shown),
    rows.length ? tableOf("table.scores", head, rows) : nothing,
  ];
}

function matchField(latest, shown) {
  if (latest === 1) return null;
  const numbers = Array.from({ length: latest }, (_, back) => latest - back);
  const choices = numbers.map((n) => [n, n === latest ? t.latestMatch(n) : String(n)]);
  return labelled("match", t.match, choices, shown.match, (n) => shown.choose(n).catch(complain));
}

/** This deal's events, the latest first. */
function story(events) {
  const line = (event) => h("li", { is: { plain: event.type === "played" } }, written(event));
  const scrollable = { tabindex: 0, "data-key": "lines", "aria-label": t.story };
  return h("ul.story", scrollable, thisDeal(events).map(line).reverse());
}

function menu(seat, token, shown) {
  const { view, players, spectators } = seat.state;
  const on = !seat.busy;
  const resign = () => dialog(t.resign, t.resignSure, [t.resign, () => seat.send("resign")]);
  const playing = () => [
    h("a.button", { href: `#links/${tableId(token)}`, "data-key": "links" }, t.links),
    !view.is_over && [
      !players[view.seat].bot && button("away", t.handOver, () => seat.send("hand_over"), { on }),
      button("resign", t.resign, resign, { on, danger: true }),
    ],
  ];
  return [
    spectators > 0 && h("p.aside.spectators", null, `${t.spectators}: ${spectators}`),
    button("record", t.download, () => download(seat, shown.match).catch(complain)),
    !isWatching(view) && playing(),
  ];
}

async function download(seat, match) {
  const record = await seat.ask(`seat/record?match=${match}`, { raw: true });
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  const day = new Date().toLocaleDateString("sv"); // 2031-01-31, by the local clock
  h("a", { href, download: `${seat.state.view.game}-${day}-${match}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
