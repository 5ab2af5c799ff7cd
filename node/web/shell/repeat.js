// Tells when a press only repeats the one before, and so was not aimed at what now lies there.

const NEAR_PX = 20;
const DOUBLE_TAP_MS = 600;

/** @type {(PointerEvent | undefined)[]} */
let [earlier, latest] = [];
addEventListener("pointerdown", (event) => ([earlier, latest] = [latest, event]), true);

/**
 * @param {MouseEvent} click
 * @param {number} withinMs
 */
export function isRepeat(click, withinMs) {
  // A key's click has a detail of 0.
  if (click.detail !== 1 || !earlier || !latest) return click.detail > 1;
  const distance = Math.hypot(latest.clientX - earlier.clientX, latest.clientY - earlier.clientY);
  return distance < NEAR_PX && latest.timeStamp - earlier.timeStamp < withinMs;
}

/**
 * Guards something that may have appeared under the second half of a double tap.
 * @param {HTMLElement} element
 */
export function ignoreSecondTap(element) {
  const ignore = (/** @type {MouseEvent} */ click) => {
    if (!isRepeat(click, DOUBLE_TAP_MS)) return element.removeEventListener("click", ignore, true);
    click.preventDefault();
    click.stopPropagation();
  };
  element.addEventListener("click", ignore, true);
}
