// Lists of a player's things in a dialog, each with its facts and its buttons.

import { h } from "./dom.js";

/** @import { Leaf } from "./dom.js" */

/**
 * Nothing, if there are no rows.
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
export function renderListing(title, rows) {
  const list = h("ul", { class: "plain-list", "aria-label": title }, rows);
  return rows.length > 0 && h("section", { class: "listing" }, h("h3", {}, title), list);
}

/**
 * @param {string} name
 * @param {(string | false)[]} facts
 * @param {Leaf[]} buttons
 * @param {Leaf} [picture]
 */
export function renderListed(name, facts, buttons, picture) {
  const details = h("small", { class: "muted" }, facts.filter(Boolean).join(" · "));
  const words = h("p", {}, h("b", {}, h("bdi", {}, name)), details);
  return h("li", {}, picture, words, h("div", {}, buttons));
}
