// Moving the keyboard's focus about the board.
import { centreOf } from "../board/arrows.js";

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_PENALTY = 2.5;

/**
 * An arrow key moves to the nearest card, pile or button in its direction.
 * @param {KeyboardEvent} event
 */
export function moveFocusByArrows(event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey) return;
  const [dx, dy] = direction;
  const from = centreOf(/** @type {Element} */ (event.target).getBoundingClientRect());
  const board = /** @type {Element} */ (event.currentTarget);
  const stops = /** @type {NodeListOf<HTMLElement>} */ (
    board.querySelectorAll("[tabindex]:not(.ghost), button:enabled")
  );
  const ahead = [...stops].flatMap((element) => {
    const to = centreOf(element.getBoundingClientRect());
    const along = (to.x - from.x) * dx + (to.y - from.y) * dy;
    const across = Math.abs((to.x - from.x) * dy + (to.y - from.y) * dx);
    return along > 4 ? { element, distance: along + SIDEWAYS_PENALTY * across } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.element.focus();
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Focuses the first thing that one of `selectors` finds, trying them in order.
 * @param {Element} root
 * @param {...string} selectors
 */
export function focusFirst(root, ...selectors) {
  const found = selectors.map((selector) => root.querySelector(selector)).find(Boolean);
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}
