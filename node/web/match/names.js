// What the page calls a player who gave no name.

/** @import { Snapshot } from "./types.js" */

/**
 * @param {Snapshot} snapshot
 * @returns {[string, string]}
 */
export function namesOnPage({ names, named, you }) {
  const unnamed = (/** @type {number} */ seat) =>
    you === null ? ["Host", "Guest"][seat] : seat === you ? "You" : "Opponent";
  const name = (/** @type {number} */ seat) => (named[seat] ? names[seat] : unnamed(seat));
  return [name(0), name(1)];
}
