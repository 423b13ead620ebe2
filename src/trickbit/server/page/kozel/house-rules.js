// The form for Kozel's preset and re-deal options. It edits a draft, {preset, changes}, and knows
// nothing of what they mean: the server says whether they fit together.

import { h } from "../dom.js";
import { labelled, toggle } from "../fields.js";
import { t } from "../words.js";
import { w } from "./words.js";

const PROCEDURES = [
  "redeal_on_request",
  "redeal_limit",
  "redeal_penalty",
  "redeal_penalty_at",
  "redeal_new_trump",
];

// The options that are offered only beside another's value, and dropped with it.
const OFFERED = {
  redeal_penalty_at: (now) => now.redeal_penalty > 0,
  redeal_new_trump: (now) => now.trump === "leader",
};

const optionsOf = (catalogue, draft) => ({ ...catalogue.presets[draft.preset], ...draft.changes });

export const newDraft = () => ({ preset: "default", changes: {} });

/** The draft as the server takes it. */
export const rulesOf = (draft) => ({ preset: draft.preset, ...draft.changes });

export function presetField(catalogue, draft, changed) {
  const names = Object.keys(catalogue.presets);
  const presets = names.map((name) => [name, w.presets[name]?.[0] ?? name]);
  const set = (preset) => {
    Object.assign(draft, { preset, changes: {} });
    changed();
  };
  return [
    labelled("preset", w.preset, presets, draft.preset, set),
    h("p.aside", null, w.presets[draft.preset]?.[1]),
  ];
}

/** A field for each option named, with its `values` or else as a switch. */
export function optionField(catalogue, draft, changed) {
  const now = optionsOf(catalogue, draft);
  return (name, values, label = String) =>
    OFFERED[name]?.(now) !== false &&
    field(name, now[name], values, label, (value) => {
      draft.changes[name] = value;
      for (const [other, isOffered] of Object.entries(OFFERED)) {
        if (!isOffered(optionsOf(catalogue, draft))) delete draft.changes[other];
      }
      changed();
    });
}

function field(name, value, values, label, set) {
  if (!values) return toggle(name, w.options[name], value, set);
  const choices = (values.includes(value) ? values : [...values, value]).map((v) => [v, label(v)]);
  return labelled(name, w.options[name], choices, value, set);
}

const orOff = (value) => (value ? String(value) : t.off);

/** The re-deal policy and, `forMatch`, the house procedures around it. */
export function redealFields(catalogue, draft, changed, forMatch) {
  const now = optionsOf(catalogue, draft);
  const enable = (on) => {
    const usual = catalogue.presets[draft.preset].redeal ?? catalogue.presets.default.redeal;
    draft.changes.redeal = on ? usual : null;
    for (const name of PROCEDURES) delete draft.changes[name];
    changed();
  };
  const reason = (name, values) =>
    field(name, now.redeal[name], values, orOff, (value) => {
      draft.changes.redeal = { ...now.redeal, [name]: value };
      changed();
    });
  const option = optionField(catalogue, draft, changed);
  const reasons = () => [
    reason("min_points", [0, 9, 10, 11, 12, 13, 14, 15]),
    reason("suit_length", [0, 4, 5, 6]),
    reason("count_trump_suit"),
    reason("four_queens"),
    reason("top_trumps"),
  ];
  const procedures = () => [
    reason("team_queens"),
    option("redeal_on_request"),
    option("redeal_limit", [null, 1, 2, 3, 5], (value) => value ?? t.noLimit),
    option("redeal_penalty", [0, 1, 2, 4], orOff),
    option("redeal_penalty_at", [1, 2, 3]),
    option("redeal_new_trump"),
  ];
  return [
    toggle("redeal", w.options.redeal, Boolean(now.redeal), enable),
    now.redeal && [reasons(), forMatch && procedures()],
  ];
}
