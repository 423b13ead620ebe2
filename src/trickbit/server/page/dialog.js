// A modal window.

import { button, h } from "./dom.js";
import { t } from "./words.js";

/** Shows `content`. Given `yes`, a label and a function, it asks before that function is called. */
export function dialog(title, content, yes) {
  if (document.querySelector("dialog")) return;
  const box = h("dialog.panel", { "aria-label": title, onclose: () => box.remove() });
  const agree = () => {
    box.close();
    yes[1]();
  };
  const buttons = [
    button("close", yes ? t.cancel : t.close, () => box.close()),
    yes && button("yes", yes[0], agree, { primary: true }),
  ];
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  box.append(heading, h("div", { tabindex: yes ? null : 0 }, content), h("div.actions", null, buttons));
  addEventListener("hashchange", () => box.close(), { once: true });
  document.body.append(box);
  box.showModal();
  return box;
}
