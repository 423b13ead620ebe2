// One seat's line to the server: its pushed state, and its commands.

import { Refusal, ask, backOff, complain, headers } from "./api.js";
import { warn } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";

const SILENCE = 40_000; // the server speaks every 15 s, so this long a silence is a dead line

export class Seat {
  state = null;
  events = []; // all since the match began
  gone = false;
  #token;
  #signal;
  #onchange;
  #sending = false;

  /** `onchange` is called with the events that are news. */
  constructor(token, signal, onchange) {
    this.#token = token;
    this.#signal = signal;
    this.#onchange = onchange;
    this.gone = !/^[\w-]+$/.test(token);
    if (this.gone) return;
    this.#follow();
    const unanswered = recall(`command.${token}`);
    if (unanswered) this.#deliver(unanswered);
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
    const delivery = this.#deliver({ id, type, ...fields, ...(type === "play" && { version }) });
    this.#onchange([]);
    return delivery;
  }

  async #deliver(command) {
    const slot = `command.${this.#token}`;
    this.#sending = true;
    remember(slot, command);
    try {
      const { version } = await this.ask("seat/commands", { body: command });
      remember(slot, null);
      if (this.#since < version) this.#take(await this.ask(`seat?since=${this.#since}`));
    } catch (error) {
      if (error instanceof Refusal) remember(slot, null);
      complain(error);
    }
    this.#sending = false;
    this.#onchange([]);
  }

  get #since() {
    return this.state?.version ?? -1;
  }

  #take(state) {
    if (state.version <= this.#since) return;
    const news = state.updates.filter((u) => u.version > this.#since).flatMap((u) => u.events);
    const isFirst = !this.state;
    this.state = state;
    this.events.push(...news);
    if (!isFirst) warn();
    this.#onchange(isFirst ? [] : news);
  }

  async #follow() {
    for (let failures = 0; !this.#signal.aborted && !this.state?.view.is_over; ) {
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
          this.gone = true;
          return this.#onchange([]);
        }
        // The server is behind this page only if its file was put back from a copy.
        if (error.code === "invalid") return location.reload();
        if (error instanceof Refusal) trouble = error.sentence;
        else if (!["AbortError", "TypeError"].includes(error.name)) reportError(error);
      }
      if (document.hidden || this.#signal.aborted || this.state?.view.is_over) continue;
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
      const response = await fetch(`api/seat/stream?since=${this.#since}`, options);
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
