// The things that lie on any board. Whatever can be pointed at has a `data-key` from the view.
import { describeCard, renderCard } from "../../card/card.js";
import { icon } from "../../card/icons.js";
import { withZoom } from "../../card/zoom.js";
import { h } from "../../shell/dom.js";
import { finishOnceShown } from "./patch.js";

/** @import { CardOptions } from "../../card/card.js" */
/** @import { Catalog, Seat } from "../../shell/types.js" */
/** @import { Viewer } from "./types.js" */

/**
 * A small marker on a card: a symbol, a short text, or both. `says` is its meaning in words.
 * @typedef {{ icon?: string, look?: string, text?: string | number, says: string }} Tag
 */

/**
 * @typedef {CardOptions & {
 *   key: string, face: number | null, look?: (string | false | undefined)[],
 *   tags?: (Tag | false | undefined)[], notes?: string[], track?: string,
 *   twin?: number | null,
 * }} PieceSpec
 * `look` adds classes. `track` follows a card whose key may change. `twin` is its number
 * among its player's cards of one name.
 */

/**
 * @param {Catalog} catalog
 * @param {number | null | undefined} face
 */
export function infoOf(catalog, face) {
  return face == null ? undefined : catalog.cards[face];
}

/**
 * The class that colours a seat's things.
 * @param {Viewer} viewer
 * @param {Seat} seat
 */
export function sideOf(viewer, seat) {
  return seat === viewer.near ? "near" : "far";
}

/**
 * Whether a tap on a card is part of a move: it or its place is marked, or another card is held.
 * @param {Element} card
 */
function answersTap(card) {
  const marked = '[data-mark]:not([data-mark="source"]), .board:has([data-mark="held"])';
  return card.closest(marked) !== null;
}

/**
 * A card that can be hovered, focused and clicked. It gets its face when it is patched in.
 * @param {Viewer} viewer
 * @param {PieceSpec} spec
 * @param {Element} [body] Drawn in place of the card's face.
 */
export function piece({ catalog, whyNot }, spec, body) {
  const { key, look = [], now, lost } = spec;
  const info = infoOf(catalog, spec.face);
  /** @type {Tag | false} */
  const twin = !!spec.twin && {
    look: "twin",
    text: `#${spec.twin}`,
    says: `#${spec.twin} of this name`,
  };
  const tags = [twin, ...(spec.tags ?? [])].filter((tag) => !!tag);
  const notes = [...tags.map((tag) => tag.says), ...(spec.notes ?? [])].filter(Boolean);
  const damage = Object.values(lost ?? {}).flatMap((amount) => (amount ? `${amount} damage` : []));
  const name = info ? describeCard(catalog.game, info, spec) : "Face-down card";
  const element = h(
    "div",
    {
      class: ["piece", ...look],
      role: "button",
      tabindex: -1,
      "aria-description": info?.text,
      "data-key": key,
      "data-track": spec.track,
      "data-state": JSON.stringify({ ...spec, key: spec.track ?? key }),
    },
    h(
      "div",
      { class: "tags", "aria-hidden": "true" },
      tags.map((tag) =>
        h(
          "span",
          { class: ["tag", `tag-${tag.look ?? tag.icon}`] },
          tag.icon && icon(tag.icon),
          tag.text,
        ),
      ),
    ),
  );
  finishOnceShown(element, () => {
    const face = body ?? renderCard(catalog.game, info, spec);
    face.classList.add("piece-face");
    // The face is a picture, from which the button takes its name.
    face.setAttribute("role", "img");
    face.setAttribute("aria-label", [name, ...damage, ...notes].join(", "));
    element.prepend(face);
  });
  const warning = () => whyNot(element.dataset.key ?? key);
  const acts = () => answersTap(element);
  if (info) withZoom(element, catalog, info, { now, lost, notes, warning, acts });
  return element;
}

/**
 * What a card on the board was drawn from.
 * @param {Element} piece
 * @returns {Partial<PieceSpec>}
 */
export function specOf(piece) {
  return JSON.parse(piece.getAttribute("data-state") ?? "{}");
}

/**
 * Cards side by side, which shrink and then overlap as there come to be more.
 * @param {string} name Its class.
 * @param {string} label
 * @param {Element[]} cards
 */
export function row(name, label, cards) {
  const props = { role: "group", "aria-label": label, style: { "--in-row": cards.length } };
  return h("div", { class: ["card-row", name], ...props }, cards);
}
