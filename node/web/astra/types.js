// Echoes of Astra's view, as far as the board reads it.

/** @import { Named, Seat } from "../shell/types.js" */
/** @import { LooseCard } from "../match/board/types.js" */

/**
 * A unit, item or territory.
 * @typedef {object} Thing
 * @property {string} key
 * @property {number | null} face
 * @property {number | null} twin
 * @property {Seat} controller
 * @property {Seat} owner
 * @property {boolean} face_down
 * @property {boolean} exhausted
 * @property {{ attack: number, health: number, influence: number } | null} current
 * @property {number} damage
 * @property {{ name: string, count: number }[]} counters
 * @property {Thing[]} equipment
 * @property {string[]} keywords
 * @property {boolean} silenced
 * @property {string[]} notes
 */

/**
 * @typedef {object} Zone
 * @property {string} key
 * @property {string} name
 * @property {(Thing | null)[]} territories By seat.
 * @property {Thing | null} occupant
 * @property {Thing | null} attacker
 * @property {boolean} in_combat
 * @property {string[]} notes
 */

/**
 * @typedef {object} Player
 * @property {string[]} affinities
 * @property {number} victory_points
 * @property {LooseCard[]} hand
 * @property {LooseCard[]} supply
 * @property {number} ready_supply
 * @property {number} held_supply
 * @property {number} floating_supply
 * @property {boolean} supply_extended
 * @property {number} deck
 * @property {LooseCard[]} deck_top
 * @property {LooseCard[]} graveyard
 * @property {LooseCard[]} banish
 * @property {Thing[]} staging
 * @property {string[]} notes
 */

/**
 * @typedef {object} View
 * @property {Seat | null} active
 * @property {string} phase
 * @property {number} goal
 * @property {Player[]} players
 * @property {Zone[]} zones
 * @property {{ kind: string, controller: Seat, source: Named, text: string, targets: Named[] }[]} stack
 */

export {};
