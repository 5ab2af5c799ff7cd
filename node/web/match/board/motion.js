// Cards glide from where they were to where they are.
import { centreOf } from "./arrows.js";

/** @typedef {{ element: HTMLElement, box: DOMRect, key: string, track?: string }} Placed */

const GLIDE = { duration: 380, easing: "cubic-bezier(.2, .8, .2, 1)" };

/** Whether the user's system asks for no animation. */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Where every card that shows is now.
 * @param {Element} board
 * @returns {Placed[]}
 */
export function survey(board) {
  const pieces = /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(".piece"));
  return [...pieces].flatMap((element) => {
    const { key = "", track } = element.dataset;
    const box = element.getBoundingClientRect();
    return box.width > 0 ? { element, box, key, track } : [];
  });
}

/**
 * The transform that shows a card at `box` as if it were at `other`.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function displaced(box, other) {
  const [here, there] = [centreOf(box), centreOf(other)];
  const scale = Math.min(other.width / box.width, other.height / box.height);
  return `translate(${there.x - here.x}px, ${there.y - here.y}px) scale(${scale})`;
}

/**
 * A card that has left shows once more in `layer`, on its way to its pile.
 * @param {Placed} gone
 * @param {Element} board
 * @param {Element} layer
 */
function seeOff({ element, box, key }, board, layer) {
  const pile = board.querySelector(`[data-holds~="${CSS.escape(key)}"]`);
  const origin = layer.getBoundingClientRect();
  element.classList.add("ghost");
  element.removeAttribute("data-mark");
  element.style.left = `${box.left - origin.left}px`;
  element.style.top = `${box.top - origin.top}px`;
  element.style.setProperty("--card-width", `${box.width}px`);
  layer.append(element);
  const transform = pile ? displaced(box, pile.getBoundingClientRect()) : "scale(.7)";
  const frames = [
    { transform: "none", opacity: 1, offset: 0.45 },
    { transform, opacity: 0.1 },
  ];
  element.animate(frames, { duration: 900, easing: "ease-in" }).onfinish = () => element.remove();
}

/**
 * Animates the change since `before` was surveyed.
 * @param {Placed[]} before
 * @param {Element} board
 * @param {Element} layer
 */
export function glide(before, board, layer) {
  // A card still in flight would be measured on its way.
  for (const { element } of before) element.getAnimations().forEach((flight) => flight.cancel());
  const now = survey(board);
  const tracks = new Set(now.map(({ track }) => track));
  const left = new Set(before);
  for (const { element, box, key, track } of now) {
    const was =
      before.find((old) => track && old.track === track) ??
      before.find((old) => old.key === key && !(old.track && (track || tracks.has(old.track))));
    const deck = track && board.querySelector(`[data-pile="deck${key[1]}"]`);
    const start = was?.box ?? (deck ? deck.getBoundingClientRect() : undefined);
    if (was) left.delete(was);
    if (!start) {
      element.animate({ opacity: [0, 1], transform: ["scale(1.3)", "none"] }, GLIDE);
    } else if (Math.hypot(start.left - box.left, start.top - box.top) > 4) {
      element.animate({ transform: [displaced(box, start), "none"], zIndex: [20, 20] }, GLIDE);
    }
  }
  for (const gone of left) {
    if (!gone.element.isConnected && gone.element.querySelector(":scope > .card"))
      seeOff(gone, board, layer);
  }
}
