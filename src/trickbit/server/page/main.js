// Chooses the screen. A token is in the address's fragment, which a browser never sends.

import { complain } from "./api.js";
import { checker } from "./checker.js";
import { fill, h, icon, warn } from "./dom.js";
import { switchLanguage, t } from "./language.js";
import { links } from "./links.js";
import { lobby } from "./lobby.js";
import { table } from "./table.js";

// A screen is called with its element, the rest of the address and a signal that fires when it
// is left. It returns the function that draws it again.
const SCREENS = new Map([
  ["", lobby],
  ["check", checker],
  ["links", links],
  ["seat", table],
]);

const main = document.getElementById("main");
let leaving = new AbortController();
let redraw = () => {};

function drawHeader() {
  const here = (hash) => ((location.hash || "#") === hash ? "page" : null);
  const link = (hash, label) => h("a", { href: hash, "aria-current": here(hash) }, label);
  const onclick = () => {
    switchLanguage();
    warn();
    drawHeader();
    redraw();
  };
  const other = { lang: t.other.code, "aria-label": t.other.name, "data-key": "language" };
  fill(
    document.getElementById("top"),
    h("a.brand", { href: "#" }, icon("C"), "trickbit"),
    h("nav", null, link("#", t.navPlay), link("#check", t.navCheck)),
    h("button.language", { ...other, type: "button", onclick }, t.other.code.toUpperCase()),
  );
}

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, rest = ""] = location.hash.slice(1).split("/");
  const root = h("div");
  redraw = () => {};
  document.title = "trickbit";
  warn();
  drawHeader();
  fill(main, root);
  try {
    const draw = await (SCREENS.get(name) ?? lobby)(root, rest, signal);
    if (!signal.aborted) (redraw = draw)();
  } catch (error) {
    complain(error);
  }
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  route();
});
route();
