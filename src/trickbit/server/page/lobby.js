// The first screen: choose the game, the players and the rules.

import { Refusal, ask, complain } from "./api.js";
import { card } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { select, tiles } from "./fields.js";
import { GAMES } from "./games.js";
import { nameOf, t } from "./language.js";
import { keepTable, recall, remember, tables } from "./memory.js";

function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function lobby(root, _, signal) {
  const catalogue = await ask("catalogue", { signal });
  const names = Object.keys(GAMES).filter((name) => name in catalogue.bots);
  // A form that was remembered before a game was added still gets a draft for it.
  const form = {
    game: names[0],
    players: [0, 1, 2, 3].map((seat) => ({ name: "", bot: seat ? "search" : null })),
    ...Object.fromEntries(names.map((name) => [name, GAMES[name].newDraft(catalogue)])),
    ...recall("form"),
  };
  const open = {};
  let remark = null; // gives the game's line about its rules
  let problem = null;
  let busy = false;

  const game = () => GAMES[form.game];
  const players = () => form.players.slice(0, game().SEATS);
  const rules = () => game().rulesOf?.(form[form.game]) ?? form[form.game];

  function changed() {
    remember("form", form);
    problem = null;
    draw();
  }

  async function rulesChanged() {
    changed();
    await weigh();
  }

  async function weigh() {
    const asked = JSON.stringify(rules());
    const answer = await game().weigh?.(rules(), signal).catch((error) => error);
    if (signal.aborted || asked !== JSON.stringify(rules())) return;
    remark = typeof answer === "function" ? answer : null;
    if (answer instanceof Refusal) problem = answer;
    // Only these lines change, so that typing elsewhere is not disturbed.
    root.querySelector(".odds")?.replaceChildren(remark?.() ?? "");
    root.querySelector(".problem")?.replaceChildren(problem?.sentence ?? "");
  }

  async function start() {
    busy = true;
    draw();
    // The key outlives a reload, so that asking again finds the table that was already made.
    remember("key", recall("key") ?? randomKey());
    const body = { game: form.game, rules: rules(), players: players(), key: recall("key") };
    try {
      const { tokens } = await ask("tables", { body, signal });
      const id = keepTable(body.game, body.players, tokens);
      const people = tokens.filter(Boolean);
      remember("key", null);
      location.hash = people.length === 1 ? `seat/${people[0]}` : `links/${id}`;
    } catch (error) {
      if (error instanceof Refusal) problem = error;
      else complain(error);
      busy = false;
      draw();
    }
  }

  function gameTile(name) {
    const fan = GAMES[name].EMBLEM.map((text) => card(text));
    return [
      h("span.emblem", { "aria-hidden": true }, fan),
      h("strong", null, t.games[name]),
      h("span.aside", null, t.aboutGame[name]),
    ];
  }

  function playerRow(player, seat) {
    const title = t.seatNumber(seat + 1);
    const bots = catalogue.bots[form.game].map((bot) => [bot, t.bots[bot] ?? bot]);
    const oninput = (event) => {
      player.name = event.target.value;
      remember("form", form);
    };
    const setBot = (bot) => {
      player.bot = bot;
      changed();
    };
    return h(
      "div.player",
      null,
      h("span.avatar", { is: { rival: seat % 2 }, "aria-hidden": true }, seat + 1),
      h("input", {
        type: "text",
        value: player.name,
        maxlength: catalogue.name_length,
        placeholder: nameOf(form.players.with(seat, { ...player, name: "" }), seat),
        autocomplete: "off",
        "aria-label": `${title}: ${t.name}`,
        "data-key": `name-${seat}`,
        oninput,
      }),
      select(`who-${seat}`, `${title}: ${t.who}`, [[null, t.person], ...bots], player.bot, setBot),
    );
  }

  function draw() {
    const games = names.map((name) => [name, gameTile(name)]);
    const hasPerson = players().some((player) => !player.bot);
    const setGame = (name) => {
      form.game = name;
      remark = null;
      for (const player of form.players) {
        if (player.bot && !catalogue.bots[name].includes(player.bot)) player.bot = "search";
      }
      rulesChanged();
    };
    const draft = form[form.game];
    const fields = game().ruleFields({ catalogue, draft, changed: rulesChanged, open });
    const panel = (title, ...content) => h("section.panel", null, h("h2", null, title), content);
    root.className = "sheet";
    fill(
      root,
      h("h1", null, t.newTable),
      tiles("game", t.game, games, form.game, setGame),
      h(
        "div.columns",
        null,
        panel(t.players, players().map(playerRow), h("p.aside", null, t.aboutSeats[form.game])),
        panel(t.rules, fields, game().weigh && h("p.aside.odds", null, remark?.())),
      ),
      h(
        "div.start",
        null,
        h("p.problem", { role: "alert" }, hasPerson ? problem?.sentence : t.needsPerson),
        button("start", t.deal, start, { on: hasPerson && !busy, primary: true, wide: true }),
      ),
      tables().length > 0 && panel(t.yourTables, h("ul.rows", null, tables().map(tableRow))),
    );
  }

  weigh();
  return draw;
}

function tableRow({ id, game, players, tokens, time }) {
  const own = tokens.filter(Boolean);
  const when = new Date(time).toLocaleString(t.code, { dateStyle: "medium", timeStyle: "short" });
  const link = h(
    "a",
    { href: own.length === 1 ? `#seat/${own[0]}` : `#links/${id}` },
    h("strong", null, t.games[game]),
    h("span", null, players.map((_, seat) => nameOf(players, seat)).join(", ")),
    h("span.aside", null, when),
  );
  return h("li", null, link);
}
