// A sheet lies over the board for a decision that needs room, and can be lifted to look beneath.
import { h } from "../../shell/dom.js";

/** @import { Child } from "../../shell/dom.js" */

/**
 * @param {string} name Its class.
 * @param {string} title
 * @param {...Child} content
 */
export function sheet(name, title, ...content) {
  const peek = h(
    "button",
    { class: "button small sheet-peek", onclick: toggle },
    "Look at the board",
  );
  const panel = h(
    "section",
    { class: ["sheet panel", name], "aria-label": title },
    h("h2", {}, title),
    ...content,
  );
  function toggle() {
    panel.hidden = !panel.hidden;
    peek.textContent = panel.hidden ? `Back to: ${title}` : "Look at the board";
    peek.classList.toggle("primary", panel.hidden);
  }
  return h("div", { class: "sheet-cover" }, panel, peek);
}
