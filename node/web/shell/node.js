// What the node says of itself, its card sets and its decks.

import { get, request } from "./api.js";

/** @import { Catalog, GameId } from "./types.js" */

/**
 * @typedef {object} SetSummary
 * @property {string} id
 * @property {GameId} game
 * @property {string} title
 * @property {boolean} custom
 */

/**
 * The lobby's choices, which the node keeps from one run to the next.
 * @typedef {object} Preferences
 * @property {string} [set]
 * @property {Record<string, string>} [decks] The chosen deck for each game.
 * @property {string} [bot]
 * @property {string} [bot_deck]
 * @property {number} [pace_ms]
 * @property {number} [practice_best_of]
 * @property {number} [best_of]
 * @property {number | null} [clock_seconds]
 * @property {boolean} [spectators]
 * @property {Partial<Record<GameId, boolean>>} [learned] Whose guided games have been won.
 * @property {boolean} [welcomed] Whether the lobby's welcome has done its job.
 * @property {boolean} [sound]
 * @property {boolean} [notify]
 */

/**
 * @typedef {object} About
 * @property {string} key
 * @property {{ name: string | null, relays: string[] }} settings
 * @property {Preferences} preferences
 * @property {SetSummary[]} sets
 * @property {string[]} bots Weakest first.
 * @property {number} clock_seconds The default.
 * @property {Reach} reach What the command line allowed.
 * @property {{ log: number, list: number, set: number, export: number }} limits In bytes.
 * @property {string[]} warnings A sentence for each broken file in the home.
 */

/** @typedef {{ internet: boolean, lan: boolean }} Reach */

/** @typedef {Catalog & { id: string, sideboard: number, aside: number[] }} CardSet */

/** @typedef {{ main: number[], side: number[] }} Cards A face for each copy. */

/**
 * A list as read. `remarks` are about its lines; `problems` are all that keeps it from being played.
 * @typedef {Cards & { title: string | null, problems: string[], remarks: string[] }} Reading
 */

/** @typedef {Reading & { name: string, built_in: boolean }} Deck */

/** @type {About} */
export let about;

/** Asks the node again. The reach stays as the player last set it. */
export async function refreshAbout() {
  const fresh = await get("about");
  about = { ...fresh, ...(about && { reach: about.reach, preferences: about.preferences }) };
}

let saving = Promise.resolve();

/** @param {Preferences} changes */
export function prefer(changes) {
  Object.assign(about.preferences, changes);
  // In order, and a lost preference is not worth an error message.
  saving = saving.then(() => request("PUT", "preferences", about.preferences)).catch(() => {});
}

/** The set that the player last chose. */
export function preferredSet() {
  return about.sets.find(({ id }) => id === about.preferences.set) ?? about.sets[0];
}

/** @type {Map<string, CardSet>} */
const sets = new Map();

/**
 * @param {string} id
 * @returns {Promise<CardSet>}
 */
export async function cardSet(id) {
  const set = sets.get(id) ?? (await get(`sets/${id}/cards`));
  sets.set(id, set);
  return set;
}

/**
 * @param {string} set
 * @returns {Promise<Deck[]>}
 */
export function decksOf(set) {
  return get(`sets/${set}/decks`);
}
