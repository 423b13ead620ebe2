// Builds elements. A string only ever becomes a text node, so a name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
const LINES_SPOKEN = 20;

/** An element from "tag.class.class", its attributes and `on...` handlers, and its children. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "is") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}

export function icon(name, kind = "pip") {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("class", kind);
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#${name}`);
  svg.append(use);
  return svg;
}

/** Replaces the children. The focus stays with the element of the same `data-key`. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) focus(parent, key);
}

export function focus(parent, key) {
  parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** A button that keeps the focus while it is off, which a disabled one would lose. */
export function button(key, label, onclick, { on = true, ...is } = {}) {
  const attributes = { type: "button", "data-key": key, "aria-disabled": !on, is };
  return h("button.button", { ...attributes, onclick: () => on && onclick() }, label);
}

/** Makes a group of buttons one stop for Tab, within which the arrows move. */
export function roving(group) {
  const all = () => [...group.querySelectorAll("button")];
  const open = all().filter((item) => item.getAttribute("aria-disabled") !== "true");
  const stop = group.querySelector("[aria-pressed=true]") ?? open[0] ?? all()[0];
  const mark = (chosen) => all().forEach((item) => (item.tabIndex = item === chosen ? 0 : -1));
  mark(stop);
  group.addEventListener("focusin", (event) => mark(event.target));
  group.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would play on and on
    const items = all();
    const at = items.indexOf(event.target);
    const next = {
      ArrowLeft: () => items.at(at - 1),
      ArrowRight: () => items[at + 1] ?? items[0],
      ArrowUp: () => nearest(items, event.target, -1),
      ArrowDown: () => nearest(items, event.target, 1),
      Home: () => items[0],
      End: () => items.at(-1),
    }[event.key];
    if (!next || event.altKey) return;
    event.preventDefault();
    next()?.focus();
  });
  return group;
}

/** The closest item in the next row up (-1) or down (1). */
function nearest(items, from, direction) {
  const down = (item) => direction * (item.offsetTop - from.offsetTop);
  const aside = (item) => Math.abs(item.offsetLeft - from.offsetLeft);
  const beyond = items.filter((item) => down(item) > 0);
  return beyond.sort((a, b) => down(a) - down(b) || aside(a) - aside(b))[0];
}

/** Tells a screen reader. */
export function speak(sentence) {
  const log = document.getElementById("spoken");
  log.append(h("p", null, sentence));
  if (log.children.length > LINES_SPOKEN) log.firstChild.remove();
}

/** Shows a line over the page; with none, takes it away. */
export function warn(sentence = "") {
  const line = document.getElementById("alert");
  if (line.textContent !== sentence) line.textContent = sentence;
}

/** A section that stays open or shut as it is drawn again. */
export function folding(state, key, title, ...content) {
  const ontoggle = (event) => (state[key] = event.target.open);
  const summary = h("summary", { "data-key": key }, title);
  return h("details", { open: Boolean(state[key]), ontoggle }, summary, content);
}

/** A table from its headings and its rows of cells. */
export function tableOf(selector, head, rows) {
  const line = (tag, cells) => h("tr", null, cells.map((cell) => h(tag, null, cell)));
  const body = rows.map((cells) => line("td", cells));
  return h(selector, null, h("thead", null, line("th", head)), h("tbody", null, body));
}
