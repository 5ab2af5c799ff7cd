// Wording that several screens share.

export const KEY_DIGITS = 8;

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

/**
 * What the page calls each of the node's bots, and how it plays.
 * @type {Map<string, [level: string, manner: string]>}
 */
export const BOT_LEVELS = new Map([
  ["random", ["Beginner", "plays at random"]],
  ["greedy", ["Easy", "takes what it sees"]],
  ["search-easy", ["Normal", "thinks a little"]],
  ["search", ["Hard", "thinks ahead"]],
  ["search-hard", ["Expert", "takes its time"]],
]);

/**
 * A practice bot signs as "greedy bot", but the player chose "Easy".
 * @param {string} text Its name, or words that hold it.
 */
export function withBotLevel(text) {
  return text.replace(/[\w-]+(?= bot\b)/g, (bot) => BOT_LEVELS.get(bot)?.[0] ?? bot);
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {string} instruction Written for a mouse. */
export function forPointer(instruction) {
  return isTouchScreen() ? instruction.replaceAll("Click", "Tap") : instruction;
}

/** @param {number} games */
export function matchLength(games) {
  return games === 1 ? "One game" : `Best of ${games}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** @param {number | null} seconds */
export function clockLength(seconds) {
  return seconds === null ? "No clock" : `${duration(seconds)} a move`;
}

/**
 * @param {number} seconds
 * @param {number} increment
 */
export function bankLength(seconds, increment) {
  return `${duration(seconds)} each${increment ? `, +${increment} s a play` : ""}`;
}

/** @param {{ key: string }} holder */
export function keyStart({ key }) {
  return key.slice(0, KEY_DIGITS);
}

/** @param {import("./node.js").Witness} witness */
export function witnessTitle(witness) {
  const host = witness.addresses[0]?.split("/")[2];
  return keyStart(witness) + (host ? ` at ${host}` : "");
}

/** @param {number} milliseconds Since the Unix epoch. */
export function when(milliseconds) {
  const date = new Date(milliseconds);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}
