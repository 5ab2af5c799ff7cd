// The history.
import { withMentions } from "../../card/mentions.js";
import { fill, h } from "../../shell/dom.js";
import { canBeUndone } from "../undone.js";

/** @import { Catalog, Seat, Told } from "../../shell/types.js" */
/** @import { Snapshot } from "../types.js" */

const MOST_LINES = 1000;

/**
 * Keeps a scrolling list at its end, unless the reader has scrolled back: the list is the only
 * child of a reversed column, which browsers anchor at the bottom.
 * @param {string} name
 * @param {string} label
 * @param {...HTMLElement} lists
 */
export function scroller(name, label, ...lists) {
  const props = { role: "log", "aria-label": label, tabindex: 0 };
  return h("div", { class: ["scroller", name], ...props }, h("div", {}, lists));
}

/**
 * @param {Seat | null} seat
 * @param {Seat | null} you
 */
export function colourOf(seat, you) {
  return seat !== null && (seat === (you ?? 0) ? "near" : "far");
}

/**
 * A line's text, in which the name of a card enlarges it.
 * @param {Catalog} catalog
 * @param {Told} line
 */
export function withCards(catalog, { text, subject, target, cause }) {
  return withMentions(catalog, text, [subject, target, cause]);
}

/**
 * @param {Catalog} catalog
 * @param {Told & { turn?: number }} line
 * @param {Seat | null} you
 */
function renderLine(catalog, line, you) {
  const { kind, seat, turn } = line;
  const number = kind === "turn" && h("small", {}, turn);
  return h("p", { class: [`told-${kind}`, colourOf(seat, you)] }, number, withCards(catalog, line));
}

/** @param {Catalog} catalog */
export function createHistory(catalog) {
  const signed = h("div");
  const drafted = h("div", { class: "drafted" });
  let next = 0;
  /** The lines on screen that a take-back could still undo. @type {[seq: number, HTMLElement][]} */
  let standing = [];
  return {
    element: scroller("history", "History", signed, drafted),

    /** @param {Snapshot} snapshot */
    update({ history, draft, you }) {
      const fresh = history.filter(({ index }) => index >= next);
      next = (history.at(-1)?.index ?? -1) + 1;
      const told = fresh.filter(({ kind }) => kind !== "phase");
      for (const line of told) {
        while ((standing.at(-1)?.[0] ?? -1) >= (line.undoes ?? Infinity))
          standing.pop()?.[1].classList.add("undone");
        const element = signed.appendChild(renderLine(catalog, line, you));
        if (canBeUndone(line)) standing.push([line.seq, element]);
      }
      standing = standing.slice(-MOST_LINES);
      while (signed.childElementCount > MOST_LINES) signed.firstElementChild?.remove();
      fill(
        drafted,
        draft.map((line) => renderLine(catalog, line, you)),
      );
    },
  };
}
