// Form controls. Each reports its new value to `set`.

import { h } from "./dom.js";

/** `choices` are pairs of a value and its label. */
export function select(key, label, choices, value, set) {
  const options = choices.map(([own, text]) => h("option", { selected: own === value }, text));
  const onchange = (event) => set(choices[event.target.selectedIndex][0]);
  return h("select", { "data-key": key, "aria-label": label, onchange }, options);
}

export function labelled(key, label, choices, value, set) {
  return h("label.field", null, h("span", null, label), select(key, null, choices, value, set));
}

export function toggle(key, label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  const box = h("input", { type: "checkbox", "data-key": key, checked, onchange });
  return h("label.field", null, h("span", null, label), box);
}

/** One of a few, each drawn as a tile. `choices` are pairs of a value and the tile's content. */
export function tiles(name, legend, choices, value, set) {
  const tile = ([own, content]) => {
    const state = { checked: own === value, onchange: () => set(own) };
    const input = h("input", { type: "radio", name, "data-key": `${name}-${own}`, ...state });
    return h("label.tile", null, input, content);
  };
  return h(`fieldset.tiles.${name}`, null, h("legend.unseen", null, legend), choices.map(tile));
}
