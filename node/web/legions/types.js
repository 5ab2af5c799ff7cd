// Legions of Will's view, as far as the board reads it.

/** @import { Seat } from "../shell/types.js" */
/** @import { LooseCard } from "../match/board/types.js" */

/**
 * A unit, an upgrade or a trap.
 * @typedef {object} Permanent
 * @property {string} key
 * @property {number | null} face
 * @property {boolean} shown
 * @property {number | null} twin
 * @property {number | null} power
 * @property {number | null} will
 * @property {string[]} keywords
 * @property {number} damage
 * @property {{ poison: number, ice: number, will: number }} counters
 * @property {boolean} rested
 * @property {boolean} fatigued
 * @property {boolean} moved
 */

/**
 * @typedef {object} Base
 * @property {string} key
 * @property {number | null} face
 * @property {boolean} face_up
 * @property {boolean} falling
 * @property {number | null} cost
 * @property {number} defense
 * @property {number} capacity
 * @property {number} production
 * @property {number} damage
 * @property {number} free
 * @property {Permanent[]} units
 * @property {Permanent[]} upgrades
 * @property {Permanent[]} traps
 */

/**
 * @typedef {object} Player
 * @property {number} reserve
 * @property {number} production
 * @property {LooseCard[]} hand
 * @property {number} deck
 * @property {LooseCard[]} graveyard
 * @property {Base[]} bases
 */

/**
 * @typedef {object} Attack
 * @property {string} unit
 * @property {string} base
 * @property {number} will
 * @property {number | null} die
 * @property {"declared" | "faltered" | "attacking" | "finished"} status
 * @property {boolean} blocked
 * @property {string[]} blockers
 */

/**
 * @typedef {object} View
 * @property {Player[]} players
 * @property {Attack[]} attacks
 * @property {{ kind: string, seat: Seat, card: LooseCard | null, text: string, targets: string[] }[]} chain
 */

export {};
