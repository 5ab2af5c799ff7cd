// What this tab remembers of each tournament, since a reload may restart the node.

/**
 * @typedef {object} Visit
 * @property {number} [number] As the node last called it.
 * @property {string} [invite] The only way back, until the node stores the tournament.
 * @property {string} [title]
 * @property {{ match: number, round: number }} [seat] The match that the player was last taken to.
 * @property {number} [watched] The match that was last watched.
 */

/** Each run of the program has its own path, and gives the same numbers to other things. */
const STORED_AS = `tournaments at ${location.pathname}`;

/**
 * By the tournament's id, or by its number until its rules have arrived.
 * @type {Map<string, Visit>}
 */
export const visits = new Map(stored());

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED_AS) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {Visit | null} changes `null` forgets the visit.
 */
export function noteVisit(key, changes) {
  if (changes) visits.set(key, { ...visits.get(key), ...changes });
  else visits.delete(key);
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify([...visits]));
  } catch {
    // Without storage, a visitor who reloads needs their invite again.
  }
}
