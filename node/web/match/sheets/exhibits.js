// The cards on a question's sheet: the one that asks, those that it is about, and those to pick.
import { renderCard } from "../../card/card.js";
import { withZoom } from "../../card/zoom.js";
import { h } from "../../shell/dom.js";
import { find } from "../board/arrows.js";
import { infoOf, specOf } from "../board/piece.js";

/** @import { Child, Props } from "../../shell/dom.js" */
/** @import { Catalog } from "../../shell/types.js" */
/** @import { HandCard } from "../board/types.js" */
/** @import { Draft } from "../play/draft.js" */
/** @import { Exhibit, Prompt } from "../types.js" */

/**
 * @typedef {object} Asking
 * @property {Catalog} catalog
 * @property {Prompt} prompt
 * @property {Draft} draft
 * @property {HandCard[]} hand
 * @property {Element} table
 */

/**
 * The card that asks, then the others that the question is about.
 * @param {Prompt} prompt
 * @returns {Exhibit[]}
 */
export function exhibitsOf({ question: { source }, about }) {
  return source ? [{ ...source, role: "Asks you" }, ...about] : about;
}

/**
 * Those that the board does not show, either as themselves or by an ability on the stack.
 * @param {Prompt} prompt
 * @param {Element} table
 */
export function unseenExhibits(prompt, table) {
  const stacked = [...table.querySelectorAll(".stack .piece")].map((entry) => specOf(entry).face);
  return exhibitsOf(prompt).filter(({ key, face }) => !find(table, key) && !stacked.includes(face));
}

/**
 * A card as it stands on the board, if it is there: its numbers, its side and which twin it is.
 * @param {Asking} asking
 * @param {{ key: string, face: number | null }} card
 * @param {Props} props With `onclick`, the card is a button.
 * @param {Child} [caption]
 */
export function sheetCard({ catalog, table }, { key, face }, props, caption) {
  const info = infoOf(catalog, face);
  const piece = find(table, key)?.closest(".board-field .piece");
  const { now, lost, notes, twin, look = [] } = piece ? specOf(piece) : {};
  const standing = piece && [
    piece.closest(".near, .far")?.matches(".near") ? "Yours" : "Theirs",
    piece.closest(".zone")?.ariaLabel,
    look.includes("spent") && (catalog.game === "astra" ? "exhausted" : "rested"),
  ];
  const card = h(
    props.onclick ? "button" : "div",
    { class: "sheet-card", tabindex: 0, "data-card": key, ...props },
    renderCard(catalog.game, info, { now, lost }),
    twin && h("b", { class: "twin" }, `#${twin}`),
    caption,
    standing && h("small", {}, standing.filter(Boolean).join(", ")),
  );
  return info ? withZoom(card, catalog, info, { now, lost, notes }) : card;
}

/**
 * The cards that are only there to be read, then those that can be picked.
 * @param {Asking} asking
 * @param {HTMLElement[]} [picks]
 */
export function spread(asking, picks = []) {
  const shown = exhibitsOf(asking.prompt)
    .filter(({ key }) => !picks.some(({ dataset }) => dataset.card === key))
    .map((exhibit) => sheetCard(asking, exhibit, {}, h("span", {}, exhibit.role)));
  return shown.length + picks.length > 0 && h("div", { class: "card-spread" }, shown, picks);
}
