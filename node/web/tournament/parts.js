// What a tournament's screens are drawn with. News is patched in, so that nothing loses its focus.

import { patch } from "../match/board/patch.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { renderTopBar } from "../shell/frame.js";
import { openDialog } from "../shell/overlay.js";
import { keyStart } from "../shell/words.js";

/** @import { Child, Leaf } from "../shell/dom.js" */

/** @typedef {{ key: string, name: string }} Person */

/**
 * @param {Element} parent
 * @param {...Child} children Any that has a listener needs a `data-state`, as an `action` has.
 */
export function renew(parent, ...children) {
  patch(parent, h("div", {}, ...children));
}

/**
 * A button that is kept for as long as its words are, so they must say all that `work` is about.
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [look]
 * @param {string} [subject] Read out after the label.
 */
export function action(label, work, look, subject) {
  const words = subject ? `${label.replace("…", "")} ${subject}` : label;
  return button(label, work, look, { "data-state": words, "aria-label": subject && words });
}

/**
 * @param {"" | "good" | "warn" | "bad"} tone
 * @param {...Child} words
 */
export function notice(tone, ...words) {
  return h("p", { class: ["notice", tone], role: tone === "bad" ? "alert" : "status" }, ...words);
}

/** @param {string} text The node's. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");

/** @param {Person} person */
export const nameOf = (person) => `${person.name} ${keyStart(person)}`.trim();

/**
 * With the start of the key, since anyone can take any name.
 * @param {Person} person
 * @param {boolean} [isYou]
 */
export function renderPerson(person, isYou) {
  return h(
    "span",
    { class: "person" },
    h("bdi", {}, person.name),
    isYou && h("b", {}, " (you)"),
    " ",
    h("code", { class: "muted", title: person.key }, keyStart(person)),
  );
}

/**
 * @param {Person} person
 * @param {string} list
 */
export function listButton(person, list) {
  const text = () => h("pre", { class: "code deck-text", tabindex: 0 }, list);
  const open = () => openDialog(`The deck of ${nameOf(person)}`, text());
  return action("Deck", open, "small", `of ${nameOf(person)}`);
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function renderPanel(title, ...content) {
  const props = { class: "panel", "aria-label": title, "data-key": title };
  return h("section", props, h("h2", {}, title), ...content);
}

/**
 * @param {Leaf} heading
 * @param {Leaf[]} main
 * @param {Leaf[]} side
 */
export function renderFrame(heading, main, side) {
  const columns = [h("div", { class: "column" }, main), h("div", { class: "column" }, side)];
  const screen = h("main", { class: "tournament" }, heading, columns);
  return h("div", { class: "framed" }, renderTopBar("tournament"), screen);
}
