// The first screen: choose the game, the players and the rules.

import { Refusal, ask, complain, superseding } from "./api.js";
import { card } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { labelled, select, tiles, toggle } from "./fields.js";
import { GAMES } from "./games.js";
import { language } from "./language.js";
import { keepTable, recall, remember, tables } from "./memory.js";
import { avatar } from "./plate.js";
import { t } from "./words.js";

const MOVE_SECONDS = [null, 15, 30, 60, 120, 300];

function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function lobby({ root, signal, offerRules }) {
  const catalogue = await ask("catalogue", { signal });
  const names = Object.keys(GAMES).filter((name) => name in catalogue.bots);
  // A form that was remembered before a game was added still gets a draft for it.
  const form = {
    game: names[0],
    hints: true,
    move_seconds: null,
    players: [0, 1, 2, 3].map((seat) => ({ name: "", bot: seat ? "search" : null })),
    ...Object.fromEntries(names.map((name) => [name, GAMES[name].newDraft(catalogue)])),
    ...recall("form"),
  };
  const open = {};
  const nextSignal = superseding(signal);
  let remark = ""; // the game's line about its rules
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
    const latest = nextSignal();
    try {
      remark = (await game().weigh?.(rules(), latest)) ?? "";
    } catch (error) {
      if (!(error instanceof Refusal)) return complain(error);
      remark = "";
      problem = error;
    }
    // Only these lines change, so that typing elsewhere is not disturbed.
    root.querySelector(".odds")?.replaceChildren(remark);
    root.querySelector(".problem")?.replaceChildren(problem?.message ?? "");
  }

  async function start() {
    busy = true;
    draw();
    // The key outlives a reload, so that asking again finds the table that was already made.
    remember("key", recall("key") ?? randomKey());
    const { hints, move_seconds } = form;
    const table = { game: form.game, rules: rules(), players: players(), hints, move_seconds };
    const body = { ...table, key: recall("key") };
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
      h("strong", null, GAMES[name].w.title),
      h("span.aside", null, GAMES[name].w.about),
    ];
  }

  function playerRow(player, seat) {
    const title = t.seatNumber(seat);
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
      avatar(seat),
      h("input", {
        type: "text",
        value: player.name,
        maxlength: catalogue.name_length,
        placeholder: title,
        autocomplete: "off",
        "aria-label": `${title}: ${t.name}`,
        "data-key": `name-${seat}`,
        oninput,
      }),
      select(`who-${seat}`, `${title}: ${t.who}`, [[null, t.person], ...bots], player.bot, setBot),
    );
  }

  function tableFields() {
    const set = (name) => (value) => {
      form[name] = value;
      changed();
    };
    const times = MOVE_SECONDS.map((seconds) => [seconds, seconds ? t.seconds(seconds) : t.noLimit]);
    return [
      labelled("time", t.moveTime, times, form.move_seconds, set("move_seconds")),
      form.move_seconds && h("p.aside", null, t.aboutMoveTime),
      toggle("hints", t.hints, form.hints, set("hints")),
    ];
  }

  function draw() {
    const games = names.map((name) => [name, gameTile(name)]);
    const hasPerson = players().some((player) => !player.bot);
    const setGame = (name) => {
      form.game = name;
      remark = "";
      for (const player of form.players) {
        if (player.bot && !catalogue.bots[name].includes(player.bot)) player.bot = "search";
      }
      rulesChanged();
    };
    const draft = form[form.game];
    const fields = game().ruleFields({ catalogue, draft, changed: rulesChanged, open });
    const panel = (title, ...content) => h("section.panel", null, h("h2", null, title), content);
    const aboutSeats = h("p.aside", null, game().w.aboutSeats);
    root.className = "sheet";
    fill(
      root,
      h("h1", null, t.newTable),
      tiles("game", t.game, games, form.game, setGame),
      h(
        "div.columns",
        null,
        panel(t.players, players().map(playerRow), aboutSeats, tableFields()),
        panel(t.houseRules, fields, game().weigh && h("p.aside.odds", null, remark)),
      ),
      h(
        "div.start",
        null,
        h("p.problem", { role: "alert" }, hasPerson ? problem?.message : t.needsPerson),
        button("start", t.deal, start, { on: hasPerson && !busy, primary: true, wide: true }),
      ),
      tables().length > 0 && panel(t.yourTables, h("ul.rows", null, tables().map(tableRow))),
    );
  }

  offerRules(() => ({ game: form.game, rules: rules() }));
  draw();
  await weigh();
}

function tableRow({ id, game, players, tokens, time }) {
  const own = tokens.filter(Boolean);
  const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const link = h(
    "a",
    { href: own.length === 1 ? `#seat/${own[0]}` : `#links/${id}` },
    h("strong", null, GAMES[game].w.title),
    h("span", null, players.map(({ name }, seat) => name || t.seatNumber(seat)).join(", ")),
    h("span.aside", null, when),
  );
  return h("li", null, link);
}
