// Tells when a press only repeats the one before, and so was not aimed at what now lies there.

const NEAR_PX = 20;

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
