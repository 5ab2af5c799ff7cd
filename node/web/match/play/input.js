// Connects the board to the pointer and the keyboard, and marks on it what can be used.
import { exhibitsOf } from "../sheets/exhibits.js";
import { followDrag } from "./drag.js";
import { spotAt } from "./spot.js";

/** @import { Draft } from "./draft.js" */

/** Verbs that every card in hand has, which would light up a hand that cannot be played. */
const ALWAYS_THERE = ["extend-supply"];

/**
 * @param {Draft} draft
 * @param {string} key
 */
function markOf(draft, key) {
  if (key === draft.held) return "held";
  if (draft.proposed?.some(({ from, to }) => (to ?? from) === key)) return "proposed";
  if (draft.held && draft.movesFrom(draft.held).some(({ to }) => to === key)) return "target";
  const verbs = draft.movesFrom(key).map(({ choice }) => choice.verb);
  if (verbs.includes("pick")) return "target";
  if (verbs.some((verb) => !ALWAYS_THERE.includes(verb))) return draft.held ? "spare" : "ready";
  if (verbs.length > 0) return "spare";
  const isAbout = draft.prompt && exhibitsOf(draft.prompt).some((card) => card.key === key);
  return isAbout ? "source" : undefined;
}

/**
 * Sets `data-mark`, and puts what is marked in the tab order.
 * @param {HTMLElement} table
 * @param {Draft} draft
 */
export function markBoard(table, draft) {
  const things = /** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll("[data-key]"));
  for (const element of things) {
    const key = element.dataset.key ?? "";
    const mark = markOf(draft, key);
    element.toggleAttribute("data-chosen", !!draft.prompt?.picks?.chosen.includes(key));
    if (mark === element.dataset.mark) continue;
    if (mark) element.dataset.mark = mark;
    else delete element.dataset.mark;
    element.ariaPressed = mark === "held" ? "true" : null;
    if (mark || element.matches(".piece")) element.tabIndex = mark ? 0 : -1;
    else element.removeAttribute("tabindex");
  }
}

/**
 * @param {HTMLElement} table
 * @param {Draft} draft
 */
export function listenToBoard(table, draft) {
  table.addEventListener("click", ({ target, detail }) => {
    // By the second half of a double click, something else may lie under the pointer.
    if (detail > 1) return;
    if (!(target instanceof Element && target.closest("button"))) draft.click(spotAt(target));
  });
  table.addEventListener("keydown", (event) => {
    const { target, key, repeat } = event;
    if (target instanceof HTMLButtonElement || repeat || (key !== "Enter" && key !== " ")) return;
    event.preventDefault();
    draft.click(spotAt(target));
  });
  table.addEventListener("contextmenu", (event) => {
    if (!draft.held) return;
    event.preventDefault();
    draft.cancel();
  });
  table.addEventListener("pointerdown", (press) => {
    const card = press.target instanceof Element && press.target.closest(".piece");
    const [key] = spotAt(press.target).keys;
    const moves = draft.movesFrom(key);
    if (!card || press.button !== 0 || (!moves.length && !draft.prompt?.why_not[key])) return;
    followDrag(press, card, {
      lift: () => draft.hold(key),
      drop(onto) {
        const pick = moves.find(({ choice }) => choice.verb === "pick");
        if (!pick || !card.closest(".hand"))
          draft.drop(spotAt(onto), !!onto?.closest(".board-field, .board-aside"));
        // A slanted swipe along the hand must pick nothing, so a finger only leaves the card held.
        else if (!spotAt(card).isUnread && onto?.closest(".board-field, .rail")) draft.make(pick);
      },
    });
  });
}
