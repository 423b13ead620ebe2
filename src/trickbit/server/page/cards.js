// Draws cards from their text, such as "QC", "TH" or "RJ".

import { h, icon } from "./dom.js";
import { t } from "./words.js";

const RANKS = "AKQJT98765432";
export const SUITS = ["C", "H", "S", "D"]; // the colours take turns

const isJoker = (card) => card[1] === "J";
const isRed = (card) => "HD".includes(card[1]) || card === "RJ";
export const rankOf = (card) => t.ranks[card[0]] ?? card[0];

/** "queen of clubs". */
export function cardName(card) {
  return isJoker(card) ? t.jokers[card] : t.cardName(card[0], card[1]);
}

/** By suit, each from the ace down, and then the jokers. */
export function bySuit(cards) {
  const place = (card) => [...SUITS, "J"].indexOf(card[1]) * 16 + RANKS.indexOf(card[0]);
  return [...cards].sort((a, b) => place(a) - place(b));
}

function face(card) {
  const pip = isJoker(card) ? "star" : card[1];
  const court = isJoker(card) ? "joker" : "KQJ".includes(card[0]) && card[0];
  const rank = isJoker(card) ? icon("joker", "cap") : rankOf(card);
  return [
    h("span.index", { "aria-hidden": true }, h("b", null, rank), icon(pip)),
    h("span.picture", { is: { court } }, court && icon(court, "crown"), icon(pip)),
  ];
}

/**
 * A card to look at or, given `onclick`, to press. `notes` are added to its spoken name, `badge`
 * to its face, and the other options are its classes.
 */
export function card(text, { onclick, notes = [], badge, pressed, off, ...is } = {}) {
  const label = [cardName(text), ...notes.filter(Boolean)].join(", ");
  const shared = { "data-card": text, "aria-label": label, is: { ...is, red: isRed(text) } };
  if (!onclick) return h("span.card", { ...shared, role: "img" }, face(text), badge);
  const state = { "aria-pressed": Boolean(pressed), "aria-disabled": Boolean(off) };
  const press = { type: "button", "data-key": text, onclick: () => off || onclick(text) };
  return h("button.card", { ...shared, ...state, ...press }, face(text), badge);
}

/** A card within a line of text. */
export function chip(text) {
  const attributes = { role: "img", "aria-label": cardName(text), is: { red: isRed(text) } };
  if (isJoker(text)) return h("span.chip", attributes, icon("star"));
  return h("span.chip", attributes, rankOf(text), icon(text[1]));
}

export function suitChip(suit) {
  const is = { red: "HD".includes(suit) };
  return h("span.chip", { "aria-hidden": true, is }, icon(suit));
}
