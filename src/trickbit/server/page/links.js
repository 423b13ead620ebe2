// The links of a table's seats, for whoever made it.

import { button, fill, h, speak } from "./dom.js";
import { nameOf, t } from "./language.js";
import { findTable } from "./memory.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function nowhere(root) {
  root.className = "sheet narrow";
  const home = h("a.button.primary.wide", { href: "#" }, t.newTable);
  fill(root, h("h1", null, t.noTable), h("p.lead", null, t.errors.bad_token), home);
}

export function links(root, id) {
  const table = findTable(id);
  let copied = null;

  async function copy(seat, field) {
    field.select();
    // A page served over plain HTTP in a home network has no clipboard object.
    const written = navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    if (!((await written) || document.execCommand("copy"))) return;
    copied = seat;
    speak(t.copied);
    draw();
  }

  function row(token, seat) {
    if (!token) return null;
    const name = nameOf(table.players, seat);
    const href = new URL(`#seat/${token}`, location.href).href;
    const field = h("input", { type: "text", readonly: true, value: href, "aria-label": t.link });
    const avatar = h("span.avatar", { is: { rival: seat % 2 }, "aria-hidden": true }, seat + 1);
    return h(
      "section.panel.invitation",
      { "aria-label": name },
      h("h2", null, avatar, h("bdi", null, name)),
      field,
      button(`copy-${seat}`, copied === seat ? t.copied : t.copy, () => copy(seat, field)),
      h("a.button.primary", { href }, t.sitHere),
    );
  }

  function draw() {
    if (!table) return nowhere(root);
    root.className = "sheet narrow";
    fill(
      root,
      h("h1", null, t.tableReady),
      h("p.lead", null, t.aboutLinks),
      table.tokens.map(row),
      LOOPBACK.test(location.hostname) && h("p.aside", null, t.onlyHere),
    );
  }

  return draw;
}
