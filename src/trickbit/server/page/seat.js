// A seat's or a spectator's line to the server: its pushed state, and its commands.

import { Refusal, address, ask, backOff, complain, headers } from "./api.js";
import { warn } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

const SILENCE = 40_000; // the server speaks every 15 s, so this long a silence is a dead line

export class Seat {
  state = null;
  events = []; // all since the match began
  gone = null; // the server's sentence, if the token opens nothing
  #deadline = null;
  #token;
  #signal;
  #onchange;
  #sending = false;

  /** `onchange` is called with the events that are news. */
  constructor(token, signal, onchange) {
    this.#token = token.replace(/[^\w-]/g, "?"); // a header cannot hold every character
    this.#signal = signal;
    this.#onchange = onchange;
    this.#follow();
  }

  /** The whole seconds that the seat on turn has left; null if it has no limit. */
  get secondsLeft() {
    if (this.#deadline === null) return null;
    return Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000));
  }

  get busy() {
    return this.#sending;
  }

  ask(route, options) {
    return ask(route, { ...options, token: this.#token, signal: this.#signal });
  }

  /** The id follows from the position, so a second tap, tab or attempt is the same command. */
  send(type, fields = {}) {
    if (this.#sending) return;
    const { version } = this.state;
    const id = [version, type, ...Object.values(fields)].join(":");
    const isPinned = type === "play" || type === "rematch";
    const delivery = this.#deliver({ id, type, ...fields, ...(isPinned && { version }) });
    this.#onchange([]);
    return delivery;
  }

  /** Where an unanswered command waits through a reload. It is not carried into a rematch. */
  get #slot() {
    const { match } = this.state.series;
    return `command.${this.#token}${match > 1 ? `.${match}` : ""}`;
  }

  async #deliver(command) {
    const slot = this.#slot;
    let wasOvertaken = false;
    this.#sending = true;
    remember(slot, command);
    try {
      const { version } = await this.ask("seat/commands", { body: command });
      remember(slot, null);
      if (this.#since < version) await this.#catchUp();
    } catch (error) {
      if (error instanceof Refusal) remember(slot, null);
      wasOvertaken = command.type === "rematch" && error.code === "outdated";
      if (!wasOvertaken) complain(error);
    }
    this.#sending = false;
    this.#onchange([]);
    if (wasOvertaken) await this.#joinRematch().catch(complain);
  }

  /** Another seat's command came first, and this one still wants to play the next match itself. */
  async #joinRematch() {
    await this.#catchUp();
    const { view, players } = this.state;
    if (view.is_over) return this.send("rematch");
    if (players[view.seat].bot) return this.send("take_back");
  }

  async #catchUp() {
    this.#take(await this.ask(`seat?live=true&since=${this.#since}`));
  }

  get #since() {
    return this.state?.version ?? -1;
  }

  #take(state) {
    if (state.version < this.#since) return; // at the same version, who is here may have changed
    const news = state.updates.filter((u) => u.version > this.#since).flatMap((u) => u.events);
    const isFirst = !this.state;
    this.state = state;
    this.events.push(...news);
    this.events.splice(0, this.events.findLastIndex((event) => event.type === "rematch_began"));
    const left = state.seconds_left;
    this.#deadline = left === null ? null : performance.now() + 1000 * left;
    if (isFirst && recall(this.#slot)) this.#deliver(recall(this.#slot));
    if (news.length) warn();
    this.#onchange(isFirst ? [] : news);
  }

  async #follow() {
    for (let failures = 0; !this.#signal.aborted; ) {
      // A browser opens only six connections to a host, so a hidden tab gives its own up.
      if (document.hidden) {
        await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
        continue;
      }
      let trouble = t.offline;
      try {
        await this.#listen(() => {
          if (failures > 1) warn();
          failures = 0;
        });
      } catch (error) {
        if (error.code === "bad_token") {
          this.gone = error.message;
          return this.#onchange([]);
        }
        // The server is behind this page only if its file was put back from a copy.
        if (error.code === "invalid") return location.reload();
        if (error instanceof Refusal) trouble = error.message;
        else if (!["AbortError", "TypeError"].includes(error.name)) reportError(error);
      }
      if (document.hidden || this.#signal.aborted) continue;
      if (failures) warn(trouble);
      await backOff(failures++);
    }
  }

  /** Reads the stream until it ends. EventSource would need the token in the address. */
  async #listen(onopen) {
    const line = new AbortController();
    const drop = () => line.abort();
    const { signal } = line;
    let watchdog = setTimeout(drop, SILENCE);
    this.#signal.addEventListener("abort", drop, { signal });
    addEventListener("visibilitychange", drop, { signal });
    try {
      const options = { headers: headers(this.#token), cache: "no-store", signal };
      const response = await fetch(address(`seat/stream?live=true&since=${this.#since}`), options);
      if (!response.ok) throw new Refusal(await response.json());
      onopen();
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", part; !(part = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE);
        const lines = (rest + part.value).split("\n");
        rest = lines.pop();
        for (const text of lines) {
          if (text.startsWith("data: ")) this.#take(JSON.parse(text.slice(6)));
        }
      }
    } finally {
      clearTimeout(watchdog);
      drop();
    }
  }
}
