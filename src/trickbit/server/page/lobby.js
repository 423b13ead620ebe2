// The first screen: choose the game, the players and the rules.

import { Refusal, ask, complain } from "./api.js";
import { card } from "./cards.js";
import { button, fill, folding, h } from "./dom.js";
import { labelled, select, tiles, toggle } from "./fields.js";
import * as house from "./house-rules.js";
import { nameOf, t } from "./language.js";
import { keepTable, recall, remember, tables } from "./memory.js";

const EMBLEMS = { kozel: ["JC", "QC", "7C"], duel: ["AS", "RJ"] };
const SEATS = { kozel: 4, duel: 2 };
const TRUMPS = ["clubs", "spades", "hearts", "diamonds", "face_up", "face_up_anew", "leader"];

function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function lobby(root, _, signal) {
  const catalogue = await ask("catalogue", { signal });
  const form = recall("form") ?? {
    game: "kozel",
    players: [0, 1, 2, 3].map((seat) => ({ name: "", bot: seat ? "search" : null })),
    kozel: house.newDraft(),
    duel: catalogue.duel,
  };
  const open = {};
  let odds = null;
  let problem = null;
  let busy = false;

  const players = () => form.players.slice(0, SEATS[form.game]);
  const rules = () => (form.game === "kozel" ? house.rulesOf(form.kozel) : form.duel);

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
    const body = { rules: house.rulesOf(form.kozel) };
    const asked = JSON.stringify(body.rules);
    const answer = await ask("kozel/rules", { body, signal }).catch((error) => error);
    if (signal.aborted || asked !== JSON.stringify(house.rulesOf(form.kozel))) return;
    odds = answer.redeal_odds ?? null;
    if (answer instanceof Refusal && form.game === "kozel") problem = answer;
    // Only these lines change, so that typing elsewhere is not disturbed.
    root.querySelector(".odds")?.replaceChildren(oddsLine());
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

  const oddsLine = () => (odds ? t.redealOdds(odds) : "");

  function gameTile(game) {
    const fan = EMBLEMS[game].map((text) => card(text));
    return [
      h("span.emblem", { "aria-hidden": true }, fan),
      h("strong", null, t.games[game]),
      h("span.aside", null, t.aboutGame[game]),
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

  function kozelRules() {
    const context = [catalogue, form.kozel, rulesChanged];
    const option = house.optionField(...context);
    return [
      house.presetField(...context),
      option("target", [6, 8, 10, 12]),
      option("trump", TRUMPS, (name) => t.trumpRules[name]),
      folding(open, "options", t.redealOptions, house.redealFields(...context, true)),
      h("p.aside.odds", null, oddsLine()),
    ];
  }

  function duelRules() {
    const set = (name) => (value) => {
      form.duel[name] = value;
      changed();
    };
    const targets = [100, 250, 500, 1000].map((target) => [target, String(target)]);
    return [
      labelled("target", t.options.duel_target, targets, form.duel.target, set("target")),
      ["reshuffle", "carry_lead"].map((n) => toggle(n, t.options[n], form.duel[n], set(n))),
    ];
  }

  function draw() {
    const games = Object.keys(SEATS).map((game) => [game, gameTile(game)]);
    const hasPerson = players().some((player) => !player.bot);
    const setGame = (game) => {
      form.game = game;
      for (const player of form.players) {
        if (player.bot && !catalogue.bots[game].includes(player.bot)) player.bot = "search";
      }
      changed();
    };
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
        panel(t.rules, form.game === "kozel" ? kozelRules() : duelRules()),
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
