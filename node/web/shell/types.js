// The shapes that the engine gives every game.

/** @typedef {"astra" | "legions"} GameId */

/** @typedef {0 | 1} Seat The host is 0. */

/**
 * A card as printed, with its game's own stats beside these fields.
 * @typedef {{
 *   face: number, id: string, name: string, type: string, subtypes: string[], text: string,
 *   [stat: string]: any,
 * }} CardInfo
 */

/**
 * A card set.
 * @typedef {object} Catalog
 * @property {GameId} game
 * @property {string} title
 * @property {CardInfo[]} cards By face.
 * @property {[term: string, meaning: string][]} glossary
 */

/**
 * Something on the table. Its key is `c0.17` for a card, `t3` a token, `z1` a zone, `p0` a player.
 * @typedef {{ key: string, name: string, face: number | null }} Named
 */

/**
 * A legal action.
 * @typedef {object} Choice
 * @property {string} verb
 * @property {Named | null} subject What one clicks to take it.
 * @property {Named | null} target What one clicks next or drags it to.
 * @property {number | null} number
 * @property {string} label
 */

/**
 * The waiting decision.
 * @typedef {{ kind: string, text: string, source: Named | null }} Question
 */

/**
 * Something that happened in public.
 * @typedef {object} Told
 * @property {string} kind
 * @property {string} text
 * @property {Seat | null} seat
 * @property {Named | null} subject
 * @property {Named | null} target
 * @property {number | null} amount
 * @property {Named} [cause]
 */

export {};
