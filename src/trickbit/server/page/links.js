// A table's links: those of the seats that this browser knows, and the spectators'.

import { Refusal, ask } from "./api.js";
import { button, fill, h, speak } from "./dom.js";
import { findTable } from "./memory.js";
import { avatar } from "./plate.js";
import { t } from "./words.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function nowhere(root, why) {
  root.className = "sheet narrow";
  const home = h("a.button.primary.wide", { href: "#" }, t.newTable);
  fill(root, h("h1", null, t.noTable), why && h("p.lead", null, why), home);
}

export async function links({ root, rest: id, signal }) {
  const table = findTable(id);
  if (!table) return nowhere(root);
  let spectator = null;
  let copied = null;

  async function copy(token, field) {
    field.select();
    // A page served over plain HTTP in a home network has no clipboard object.
    const written = navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    if (!((await written) || document.execCommand("copy"))) return;
    copied = token;
    speak(t.copied);
    draw();
  }

  function invitation(token, name, go, ...heading) {
    const href = new URL(`#seat/${token}`, location.href).href;
    const field = h("input", { type: "text", readonly: true, value: href, "aria-label": t.link });
    return h(
      "section.panel.invitation",
      { "aria-label": name },
      heading,
      field,
      button(`copy-${token}`, copied === token ? t.copied : t.copy, () => copy(token, field)),
      h("a.button", { href, is: { primary: token !== spectator } }, go),
    );
  }

  function forSeat(token, seat) {
    const name = table.players[seat].name || t.seatNumber(seat);
    const heading = h("h2", null, avatar(seat), h("bdi", null, name));
    return token && invitation(token, name, t.sitHere, heading);
  }

  function draw() {
    const about = [h("h2", null, t.spectators), h("p.aside", null, t.aboutSpectators)];
    root.className = "sheet narrow";
    fill(
      root,
      h("h1", null, t.tableReady),
      h("p.lead", null, t.aboutLinks),
      table.tokens.map(forSeat),
      invitation(spectator, t.spectators, t.watch, about),
      LOOPBACK.test(location.hostname) && h("p.aside", null, t.onlyHere),
    );
  }

  try {
    spectator = (await ask("seat/spectator", { token: table.tokens.find(Boolean), signal })).token;
  } catch (error) {
    if (error instanceof Refusal) return nowhere(root, error.message);
    throw error;
  }
  draw();
}
