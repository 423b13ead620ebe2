// Requests to the server. Each of them is safe to send twice, so each is sent until it is answered.

import { warn } from "./dom.js";
import { language } from "./language.js";
import { t } from "./words.js";

const PATIENCE = 10_000;

/** Its message is the server's sentence, in the player's language. */
export class Refusal extends Error {
  constructor({ error, text }, status) {
    super(text);
    this.code = error;
    this.status = status;
  }
}

export const address = (route) => `api/${route}${route.includes("?") ? "&" : "?"}lang=${language}`;

/** A function that gives a new signal, and aborts the one that it gave before. */
export function superseding(parent) {
  let latest = new AbortController();
  parent.addEventListener("abort", () => latest.abort());
  return () => {
    latest.abort();
    latest = new AbortController();
    return parent.aborted ? parent : latest.signal;
  };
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
      const response = await fetch(address(route), {
        method: body ? "POST" : "GET",
        headers: headers(token),
        body: body && JSON.stringify(body),
        signal: limit.signal,
      });
      const answer = await (raw && response.ok ? response.text() : response.json());
      signal?.throwIfAborted();
      if (attempt) warn();
      if (response.ok) return answer;
      throw new Refusal(answer, response.status);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Refusal) {
        if (!["too_fast", "storage"].includes(error.code)) throw error;
        trouble = error.message;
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
  if (error instanceof Refusal) warn(error.message);
  else if (error.name !== "AbortError") throw error;
}
