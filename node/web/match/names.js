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

/**
 * The viewer's opponent, within a sentence.
 * @param {Snapshot} snapshot
 */
export function opponentOf({ names, named, you }) {
  const seat = you === 0 ? 1 : 0;
  return named[seat] ? names[seat] : "your opponent";
}

/**
 * The host, within a sentence.
 * @param {Snapshot} snapshot
 */
export function hostOf({ names, named }) {
  return named[0] ? names[0] : "the host";
}

/**
 * Gives a capital to those two where they begin a sentence. A player's own name stays as it is.
 * @param {string} text
 */
export function sentences(text) {
  return text.replace(
    /(?<=^|\. )(your opponent|the host)/g,
    (who) => who[0].toUpperCase() + who.slice(1),
  );
}
