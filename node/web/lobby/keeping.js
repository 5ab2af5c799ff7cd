// On the site, a reminder that the key and the matches are only in this browser.

import { fill, h } from "../shell/dom.js";
import { exportKey } from "../shell/export.js";
import { button } from "../shell/forms.js";

export function renderKeeping() {
  const element = h("div", { class: "spread" });
  /** @param {boolean} isKept */
  function show(isKept) {
    const risk = isKept
      ? "Clearing the site's data deletes them."
      : "It may delete them when space is short, or after a week away.";
    const text = `Your key, decks and matches are only in this browser. ${risk}`;
    fill(element, h("p", { class: "muted" }, text), button("Export…", exportKey, "small"));
  }
  navigator.storage.persisted().then(show, () => show(false));
  return element;
}
