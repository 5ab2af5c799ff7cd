// What the page calls a player who gave no name, and a practice bot.
import { withBotLevel } from "../shell/words.js";

/** @import { Snapshot } from "./types.js" */

/**
 * @param {Snapshot} snapshot
 * @returns {[string, string]}
 */
function namesOnPage({ names, named, you }) {
  const unnamed = (/** @type {number} */ seat) =>
    you === null ? ["Host", "Guest"][seat] : seat === you ? "You" : "Opponent";
  const name = (/** @type {number} */ seat) => (named[seat] ? names[seat] : unnamed(seat));
  return [name(0), name(1)];
}

/**
 * @param {Snapshot} snapshot
 * @returns {Snapshot}
 */
export function withPageNames(snapshot) {
  const names = namesOnPage(snapshot);
  if (snapshot.talk.peer !== "practice") return { ...snapshot, names };
  const bot = snapshot.you === 0 ? 1 : 0;
  const [signed, level] = [names[bot], withBotLevel(names[bot])];
  names[bot] = level;
  const history = snapshot.history.map((line) => ({
    ...line,
    text: line.text.replaceAll(signed, level),
  }));
  return { ...snapshot, names, history };
}

/** @param {string} name One of the page's names, to follow a word such as "by". */
export function withinSentence(name) {
  return name === "You" ? "you" : name === "Opponent" ? "your opponent" : name;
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
