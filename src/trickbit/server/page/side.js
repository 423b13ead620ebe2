// Beside the felt: the score sheet, the story of the deal and the seat's other commands.

import { complain } from "./api.js";
import { dialog } from "./dialog.js";
import { button, folding, h } from "./dom.js";
import { tell } from "./games.js";
import { t } from "./language.js";
import { findTable, tableId } from "./memory.js";
import { written } from "./story.js";

export function sidePanels(seat, token, game, open) {
  return [
    h("section.panel", null, h("h2", null, t.scoreSheet), scoreSheet(game.sheet(seat))),
    h("section.panel", null, folding(open, "story", t.story, story(seat))),
    h("section.panel.menu", { "aria-label": t.menu }, menu(seat, token)),
  ];
}

function scoreSheet({ head, rows }) {
  if (!rows.length) return h("p.aside", null, t.noResults);
  const line = (tag, cells) => h("tr", null, cells.map((cell) => h(tag, null, cell)));
  const body = rows.map((cells) => line("td", cells));
  return [
    h("table.scores", null, h("thead", null, line("th", head)), h("tbody", null, body)),
    h("p.aside", null, t.oursFirst),
  ];
}

/** This deal's events, the latest first. */
function story({ state, events }) {
  const start = events.findLastIndex((event) => event.type === "deal_began");
  const lines = events.slice(start).map((event) => {
    const sentence = tell(state, event);
    return sentence && h("li", { is: { plain: event.type === "played" } }, written(sentence));
  });
  const scrollable = { tabindex: 0, "data-key": "lines", "aria-label": t.story };
  return h("ul.story", scrollable, lines.reverse());
}

function menu(seat, token) {
  const { view, players } = seat.state;
  const id = tableId(token);
  const hasLinks = findTable(id)?.tokens.filter(Boolean).length > 1;
  const on = !seat.busy;
  const resign = () => dialog(t.resign, t.resignSure, [t.resign, () => seat.send("resign")]);
  return [
    button("record", t.download, () => download(seat).catch(complain)),
    hasLinks && h("a.button", { href: `#links/${id}`, "data-key": "links" }, t.seatLinks),
    !view.is_over && [
      !players[view.seat].bot && button("away", t.handOver, () => seat.send("hand_over"), { on }),
      button("resign", t.resign, resign, { on, danger: true }),
    ],
  ];
}

async function download(seat) {
  const record = await seat.ask("seat/record", { raw: true });
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  const day = new Date().toLocaleDateString("sv"); // 2031-01-31, by the local clock
  h("a", { href, download: `${seat.state.view.game}-${day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
