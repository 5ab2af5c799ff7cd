// Arrows between things on the board.
import { fill, svg } from "../../shell/dom.js";

/** @import { Arrow } from "./types.js" */
/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {Element} board
 * @param {string | undefined} key
 * @returns {HTMLElement | null}
 */
export function find(board, key) {
  return key ? board.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
}

/**
 * @param {DOMRect} box
 * @returns {Point}
 */
export function centreOf(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/**
 * Where a line from the middle of `box` towards `other` is about to leave it.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function edgeOf(box, other) {
  const [from, to] = [centreOf(box), centreOf(other)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = 0.4 * Math.min(1, box.width / Math.abs(dx), box.height / Math.abs(dy));
  return { x: from.x + dx * share, y: from.y + dy * share };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
function renderArrow(from, to, kind) {
  const bend = {
    x: (from.x + to.x) / 2 - (to.y - from.y) * 0.12,
    y: (from.y + to.y) / 2 + (to.x - from.x) * 0.12,
  };
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  const head = kind === "block" ? "M-3-11H3V11H-3Z" : "M8 0-10-9-6 0-10 9Z";
  return svg(
    "g",
    { class: `arrow arrow-${kind}` },
    svg("path", { class: "arrow-edge", d }),
    svg("path", { class: "arrow-line", d }),
    svg("path", {
      class: "arrow-head",
      d: head,
      transform: `translate(${to.x} ${to.y}) rotate(${angle})`,
    }),
  );
}

/**
 * @param {SVGElement} layer
 * @param {Element} board
 * @param {Arrow[]} arrows
 */
export function drawArrows(layer, board, arrows) {
  const drawn = arrows.map(({ from, to, kind }) => {
    const [start, end] = [from, to].map((key) => find(board, key)?.getBoundingClientRect());
    if (!start?.width || !end?.width || from === to) return null;
    const origin = layer.getBoundingClientRect();
    const local = (/** @type {Point} */ { x, y }) => ({ x: x - origin.left, y: y - origin.top });
    return renderArrow(local(edgeOf(start, end)), local(edgeOf(end, start)), kind);
  });
  fill(layer, drawn);
}
