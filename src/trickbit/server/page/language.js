// `t` holds the words of the language in use.

import en from "./en.js";
import { recall, remember } from "./memory.js";
import ru from "./ru.js";

const LANGUAGES = { en, ru };

export let t;

function use(code) {
  t = LANGUAGES[code] ?? en;
  document.documentElement.lang = t.code;
}

export function switchLanguage() {
  use(t.other.code);
  remember("language", t.code);
}

/** What to call a seat. */
export function nameOf(players, seat) {
  const { name, bot } = players[seat];
  return name || (bot ? t.botNumber(seat + 1) : t.playerNumber(seat + 1));
}

const preferred = navigator.languages.map((tag) => tag.slice(0, 2));
use(recall("language") ?? preferred.find((code) => code in LANGUAGES));
