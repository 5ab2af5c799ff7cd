// The parts of a player's corner: who they are, and their piles.
import { renderCard } from "../../card/card.js";
import { withZoom } from "../../card/zoom.js";
import { h } from "../../shell/dom.js";
import { openDialog } from "../../shell/overlay.js";
import { infoOf } from "./piece.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Catalog, Seat } from "../../shell/types.js" */
/** @import { LooseCard, Viewer } from "./types.js" */

/**
 * @param {Viewer} viewer
 * @param {Seat} seat
 * @param {Child} emblems
 * @param {...Child} score
 */
export function plate(viewer, seat, emblems, ...score) {
  const name = viewer.names[seat];
  return h(
    "div",
    { class: "plate", role: "group", "aria-label": name, "data-key": `p${seat}` },
    h("div", { class: "plate-name" }, h("bdi", { title: name }, name), emblems),
    ...score,
  );
}

/**
 * A large number, and a track with a notch for each step to its limit.
 * @param {string} label
 * @param {number} value
 * @param {number} limit
 * @param {number} [coming] What will be added if nothing changes.
 */
export function gauge(label, value, limit, coming = 0) {
  const notches = Array.from({ length: limit }, (_, index) =>
    h("i", { class: index < value ? "full" : index < value + coming && "coming" }),
  );
  return h(
    "div",
    { class: "gauge" },
    h("p", {}, h("b", {}, value), h("span", {}, `/ ${limit} ${label}`)),
    h("div", { class: "notches", "aria-hidden": "true" }, notches),
  );
}

/**
 * Opens a dialog of cards, newest first.
 * @param {Catalog} catalog
 * @param {string} title
 * @param {LooseCard[]} cards
 */
export function inspect(catalog, title, cards) {
  const faces = cards.toReversed().map(({ face, notes }) => {
    const info = infoOf(catalog, face);
    const card = h("div", { tabindex: 0 }, renderCard(catalog.game, info));
    return info ? withZoom(card, catalog, info, { notes }) : card;
  });
  const content = faces.length ? faces : h("p", { class: "muted" }, "There are no cards here.");
  openDialog(`${title} (${cards.length})`, h("div", { class: "card-spread" }, content));
}

/**
 * A pile that can be looked through, or with `size`, a deck of which only `cards` are known.
 * @param {Viewer} viewer
 * @param {Seat} seat
 * @param {string} name
 * @param {LooseCard[]} cards Its top card last.
 * @param {number} [size]
 */
export function pile({ catalog, names }, seat, name, cards, size = cards.length) {
  const title = `${names[seat]}: ${name.toLowerCase()}`;
  const top = infoOf(catalog, cards.at(-1)?.face);
  const face =
    size > 0 ? renderCard(catalog.game, top, { tile: true }) : h("span", { class: "vacancy" });
  const element = h(
    "button",
    {
      class: "pile",
      disabled: cards.length === 0,
      "data-pile": `${name.toLowerCase()}${seat}`,
      "data-holds": cards.map((card) => card.key),
      "data-state": JSON.stringify([title, cards, size]),
      onclick: () => inspect(catalog, title, cards),
    },
    Object.assign(face, { ariaHidden: "true" }),
    h("b", { role: "img", "aria-label": `${title}, ${size} cards` }, size),
    h("small", { "aria-hidden": "true" }, name),
  );
  return top ? withZoom(element, catalog, top) : element;
}
