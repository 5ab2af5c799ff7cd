// Wording that several screens share.

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** @param {string} slug Such as `blood-pact`. */
function titled(slug) {
  return slug.replaceAll("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/** @param {{ name: string, built_in: boolean }} deck */
export function deckTitle(deck) {
  return deck.built_in ? titled(deck.name) : deck.name;
}

/** @param {number} games */
export function matchLength(games) {
  return games === 1 ? "One game" : `Best of ${games}`;
}

/** @param {number | null} seconds */
export function clockLength(seconds) {
  if (seconds === null) return "No clock";
  const length = seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
  return `${length} a move`;
}

/** @param {number} milliseconds Since the Unix epoch. */
export function when(milliseconds) {
  const date = new Date(milliseconds);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}
