// What the node says of itself, its card sets and its decks.

import { findPictures } from "../card/art/pictures.js";
import { get, request } from "./api.js";

/** @import { Catalog, GameId } from "./types.js" */

/**
 * @typedef {object} SetSummary
 * @property {string} id
 * @property {GameId} game
 * @property {string} title
 * @property {boolean} custom
 * @property {string | null} name A custom set's own.
 * @property {boolean} kept Whether it outlasts this run of the node.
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
 * @property {string | null} [witness] Its key.
 * @property {number | null} [bank_seconds]
 * @property {boolean} [take_backs]
 * @property {boolean} [practice_take_backs]
 * @property {Partial<Record<GameId, boolean>>} [learned] Whose guided games have been won.
 * @property {boolean} [welcomed] Whether the lobby's welcome has done its job.
 * @property {boolean} [sound]
 * @property {boolean} [notify]
 */

/**
 * @typedef {object} About
 * @property {string} key
 * @property {{
 *   name: string | null, relays: string[], witnesses?: string[], site?: string, internet?: boolean,
 * }} settings
 * @property {(Witness & { is_in_reach: boolean })[]} witnesses Those that a host can choose.
 * @property {boolean} in_browser Whether the node runs in this browser, and not as the program.
 * @property {Preferences} preferences
 * @property {SetSummary[]} sets
 * @property {string[]} bots Weakest first.
 * @property {number} clock_seconds The default.
 * @property {Reach} reach What the command line and the settings allow.
 * @property {boolean} asks_about_internet Whether the player has that choice, and has yet to make it.
 * @property {Record<"log" | "list" | "set" | "export" | "picture" | "zip" | "files", number>} limits
 * In bytes, but for `files`.
 * @property {string[]} warnings A sentence for each broken file in the home.
 */

/** @typedef {{ internet: boolean, lan: boolean }} Reach */

/** @typedef {{ key: string, addresses: string[] }} Witness */

/** @typedef {Catalog & { id: string, custom: boolean, sideboard: number, aside: number[] }} CardSet */

/** @typedef {{ main: number[], side: number[] }} Cards A face for each copy. */

/**
 * A part of a list that may be a card, and could not be read.
 * @typedef {object} Unread
 * @property {number | null} line From 1.
 * @property {string} why
 * @property {{ typed: string, meant: string } | null} suggestion
 */

/**
 * A list as read. `problems` are all that keeps it from being played. `remarks` are about its
 * lines: those `unread`, then `notes` on those passed over. If there are any, it has its `text`.
 * @typedef {Cards & {
 *   title: string | null, problems: string[], remarks: string[], unread: Unread[], notes: string[],
 *   text: string | null,
 * }} Reading
 */

/**
 * `set` is the custom set that it was saved for. `revision` differs after any change.
 * @typedef {Reading & { name: string, built_in: boolean, set: string | null, revision: string }} Deck
 */

/** @type {About} */
export let about;

/** Asks the node again. The reach stays as the player last set it. */
export async function refreshAbout() {
  const fresh = await get("about");
  about = { ...fresh, ...(about && { reach: about.reach, preferences: about.preferences }) };
}

/**
 * Keeps the other settings as the node has them, since another tab may have changed those.
 * @param {string | null} name
 */
export async function saveName(name) {
  await refreshAbout();
  await request("PUT", "settings", { ...about.settings, name });
  about.settings.name = name;
}

/** @param {string[]} addresses */
export async function addWitness(addresses) {
  await refreshAbout();
  const witnesses = [...new Set([...(about.settings.witnesses ?? []), ...addresses])];
  await request("PUT", "settings", { ...about.settings, witnesses });
  await refreshAbout();
}

let saving = Promise.resolve();

/** @param {Preferences} changes */
export function prefer(changes) {
  Object.assign(about.preferences, changes);
  // Only the changes, since another tab may have made others. They go in order, and a lost one is
  // not worth an error message.
  saving = saving.then(() => request("POST", "preferences", changes)).catch(() => {});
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
  // Cards are drawn without waiting for their pictures, and can do without them.
  findPictures(set).catch(() => {});
  return set;
}

/**
 * Every deck of a set's game, read with that set's cards.
 * @param {string} set
 * @returns {Promise<Deck[]>}
 */
export function gameDecks(set) {
  return get(`sets/${set}/decks`);
}

/**
 * @param {CardSet} set
 * @param {Deck} deck
 */
export function belongsTo(set, deck) {
  return deck.set === (set.custom ? set.id : null);
}

/**
 * The decks to offer for a set: its own, and for a custom one any other that is legal with it. A
 * built-in deck that a ban spoils stays too, to say why it cannot be played.
 * @param {string} id
 */
export async function decksOf(id) {
  const [set, decks] = await Promise.all([cardSet(id), gameDecks(id)]);
  const isOffered = (/** @type {Deck} */ deck) =>
    !deck.problems[0] || (deck.built_in && deck.main.length > deck.unread.length);
  return decks.filter((deck) => belongsTo(set, deck) || (set.custom && isOffered(deck)));
}
