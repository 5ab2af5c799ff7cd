// What a click, a key or a drop landed on.

/**
 * @typedef {object} Spot
 * @property {string[]} keys Of the thing itself and of the places that hold it, innermost first.
 * @property {"own" | "opposing" | null} card Whose card it is; `null` for a place or for nothing.
 * @property {boolean} [isUnread] A card in hand on a touch screen, which one taps to read.
 */

/**
 * @param {EventTarget | null} target
 * @returns {Spot}
 */
export function spotAt(target) {
  const element = target instanceof Element ? target : null;
  const keys = [];
  for (let at = element; at; at = at.parentElement) {
    const key = at.getAttribute("data-key") ?? at.getAttribute("data-area");
    if (key) keys.push(key);
  }
  // A card that stands for the area around it, as a base does, counts as that place.
  const piece = keys[0] !== keys[1] && element?.closest(".piece");
  if (!piece) return { keys, card: null };
  const isUnread = !!piece.closest(".hand") && matchMedia("(pointer: coarse)").matches;
  return {
    keys,
    isUnread,
    card: piece.closest(".near, .far")?.matches(".near") ? "own" : "opposing",
  };
}
