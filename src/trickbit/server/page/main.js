// Draws the header and chooses the screen. A token is in the address's fragment, which a browser
// never sends.

import { complain } from "./api.js";
import { dialog } from "./dialog.js";
import { fill, h, icon, warn } from "./dom.js";
import { GAMES } from "./games.js";
import { LANGUAGES, otherLanguage, switchLanguage } from "./language.js";
import { links } from "./links.js";
import { lobby } from "./lobby.js";
import { table } from "./table.js";
import { t } from "./words.js";

// A screen is called with {root, rest, signal, offerRules}: its element, the rest of the address,
// a signal that fires when it is left, and a function that puts a game's rules in the header.
const SCREENS = new Map([
  ["", lobby],
  ["links", links],
  ["seat", table],
  ...Object.values(GAMES).flatMap((game) => Object.entries(game.SCREENS ?? {})),
]);

const main = document.getElementById("main");
let leaving = new AbortController();

function drawHeader(screen, showRules) {
  const link = (names, label) => {
    const here = names.includes(screen) ? "page" : null;
    return h("a", { href: `#${names[0]}`, "aria-current": here }, label);
  };
  const ofGames = Object.values(GAMES).map(
    (game) => game.SCREENS && link(Object.keys(game.SCREENS), game.w.navigation),
  );
  const plain = (key, label, attributes) =>
    h("button", { type: "button", "data-key": key, ...attributes }, label);
  const other = otherLanguage();
  const named = { lang: other, "aria-label": LANGUAGES[other] };
  const onclick = () => {
    switchLanguage();
    route();
  };
  fill(
    document.getElementById("top"),
    h("a.brand", { href: "#", "aria-label": "trickbit" }, icon("C"), h("span", null, "trickbit")),
    h(
      "nav",
      null,
      showRules && plain("rules", t.rules, { onclick: showRules }),
      link([""], t.navPlay),
      ofGames,
      plain("language", other.toUpperCase(), { ...named, onclick }),
    ),
  );
}

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, rest = ""] = location.hash.slice(1).split("/");
  const root = h("div");

  /** `subject` gives the {game, rules, view} to explain, as they are when the player asks. */
  function offerRules(subject) {
    const show = async () => {
      const { game, rules, view } = subject();
      const { w, explain } = GAMES[game];
      dialog(`${t.rules}: ${w.title}`, h("div.prose", null, await explain(rules, signal, view)));
    };
    drawHeader(name, () => show().catch(complain));
  }

  document.title = "trickbit";
  warn();
  drawHeader(name);
  fill(main, root);
  try {
    await (SCREENS.get(name) ?? lobby)({ root, rest, signal, offerRules });
  } catch (error) {
    complain(error);
  }
}

for (const name of Object.keys(GAMES)) {
  document.head.append(h("link", { rel: "stylesheet", href: `page/${name}/style.css` }));
}
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  route();
});
route();
