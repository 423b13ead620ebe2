// The language in use. The page's own sentences are in a words.js: the general one, and one for
// each game. Events, refusals and evidence come from the server, which is told the language.

import { recall, remember } from "./memory.js";

export const LANGUAGES = { en: "English", ru: "Русский" };

export let language;

function use(code) {
  language = code in LANGUAGES ? code : "en";
  document.documentElement.lang = language;
}

export const otherLanguage = () => Object.keys(LANGUAGES).find((code) => code !== language);

export function switchLanguage() {
  use(otherLanguage());
  remember("language", language);
}

/** An object whose properties are those of the language in use at the time. */
export const wordsOf = (byLanguage) => new Proxy({}, { get: (_, key) => byLanguage[language][key] });

/** "3 cards". English gives the forms for one and many; Russian for one, a few and many. */
export function count(n, one, ...more) {
  const form = new Intl.PluralRules(language).select(n);
  return `${n} ${{ one, few: more[0] }[form] ?? more.at(-1) ?? `${one}s`}`;
}

export const percent = (share) =>
  share.toLocaleString(language, { style: "percent", maximumSignificantDigits: 2 });

/** "+1.5" or "−2". */
export function signed(value) {
  const digits = { signDisplay: "exceptZero", maximumFractionDigits: 1 };
  return value.toLocaleString(language, digits).replace("-", "−");
}

const preferred = navigator.languages.map((tag) => tag.slice(0, 2));
use(recall("language") ?? preferred.find((code) => code in LANGUAGES));
