// A phone's cards are too small for their rules, so those of the held card show beside the bar.
import { fill, h } from "../../shell/dom.js";

/** @param {Element} table */
export function createHeldText(table) {
  // The card itself tells a screen reader as much.
  const element = h("p", { class: "held-text", "aria-hidden": "true" });
  return {
    element,
    update() {
      const card = table.querySelector('.piece[data-mark="held"]');
      fill(element, card?.getAttribute("aria-description")?.replaceAll("\n", " · ") || null);
    },
  };
}
