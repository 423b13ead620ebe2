// Requests to the server. Each of them is safe to send twice, so each is sent until it is answered.

import { warn } from "./dom.js";
import { t } from "./language.js";

const PATIENCE = 10_000;

export class Refusal extends Error {
  constructor({ error, message }) {
    super(message);
    this.code = error;
  }

  get sentence() {
    return t.errors[this.code] ?? t.refused(this.message);
  }
}

/** Waits before another attempt: longer each time, and not in step with other pages. */
export function backOff(attempt) {
  const wait = Math.min(250 * 2 ** attempt, 3000) * (0.75 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, wait));
}

export function headers(token) {
  return { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
}

/** The answer's JSON, or its text if `raw`. Throws a Refusal, or the reason of `signal`. */
export async function ask(route, { token, body, signal, raw } = {}) {
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), PATIENCE);
    let trouble = t.offline;
    try {
      const response = await fetch(`api/${route}`, {
        method: body ? "POST" : "GET",
        headers: headers(token),
        body: body && JSON.stringify(body),
        signal: limit.signal,
      });
      const answer = await (raw && response.ok ? response.text() : response.json());
      signal?.throwIfAborted();
      if (attempt) warn();
      if (response.ok) return answer;
      throw new Refusal(answer);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Refusal) {
        if (!["too_fast", "storage"].includes(error.code)) throw error;
        trouble = error.sentence;
      }
    } finally {
      clearTimeout(timer);
    }
    warn(trouble);
    await backOff(attempt);
  }
}

/** Shows a refusal, and lets pass a request that was dropped with its screen. */
export function complain(error) {
  if (error instanceof Refusal) warn(error.sentence);
  else if (error.name !== "AbortError") throw error;
}
