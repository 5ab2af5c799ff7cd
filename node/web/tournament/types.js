// What the node sends about a tournament. A player is their place in `entrants`.

/** @import { Terms } from "../match/types.js" */
/** @import { GameId } from "../shell/types.js" */

/**
 * @typedef {object} Entrant
 * @property {string} key
 * @property {string} name
 * @property {boolean} has_checked_in
 * @property {string | null} dropped Why they play no further round.
 * @property {string | null} list Their deck, once that is public.
 */

/**
 * @typedef {object} Table
 * @property {number} table From 1.
 * @property {[number, number]} players The host, then the guest.
 * @property {[number, number] | null} points
 * @property {[number, number, number] | null} games The host's, drawn ones, and the guest's.
 * @property {string | null} how
 * @property {boolean} is_on_word
 * @property {string | null} match Its id, if the file holds its log.
 */

/**
 * @typedef {object} Round
 * @property {number} round From 1.
 * @property {Table[]} tables
 * @property {number[]} byes
 * @property {(number | null)[] | null} slots In a bracket; neighbours meet.
 */

/** @typedef {{ wins: number, draws: number, losses: number }} Matches */

/**
 * @typedef {Matches & {
 *   rank: number, player: number, points: number, tie_breaks: string[], rates: number[],
 *   has_dropped: boolean,
 * }} Standing
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {string} organiser Their key.
 * @property {Terms & { game: GameId }} terms
 * @property {string[]} banned
 * @property {"swiss" | "elimination" | "round-robin"} structure
 * @property {number | null} planned_rounds Before any bracket.
 * @property {number | null} top
 * @property {number} max_players
 * @property {boolean} has_closed_lists
 * @property {number} show_up_seconds
 * @property {number | null} round_seconds
 * @property {"entries" | "check-in" | "playing" | "between-rounds" | "ended"} stage
 * @property {Entrant[]} entrants
 * @property {Round[]} rounds
 * @property {Standing[]} standings
 * @property {string[]} on_word
 */

/**
 * @typedef {object} Status
 * @property {string | null} name What it is stored as.
 * @property {boolean} is_organiser
 * @property {{ approves: boolean, is_manual: boolean, pause_seconds: number } | null} procedure
 * @property {"direct" | "relayed" | "down"} link
 * @property {string | null} invite
 * @property {string | null} watch_invite
 * @property {string | null} progress
 * @property {string | null} warning
 * @property {number | null} you
 * @property {boolean} can_enter
 * @property {boolean} is_waiting
 * @property {string | null} refusal
 * @property {boolean} wants_out
 * @property {{ key: string, name: string }[]} applicants
 * @property {number[]} present
 * @property {"close-entries" | "end-check-in" | "pair-round" | "end" | null} next_step
 * @property {number} step
 * @property {boolean} has_file
 * @property {boolean} has_stopped
 * @property {string | null} error
 */

/**
 * @typedef {object} State
 * @property {number} number What the node calls it in this run.
 * @property {number} revision
 * @property {Status} status
 * @property {View | null} view Once the rules have arrived.
 * @property {string | null} set
 * @property {number | null} sitting The player's newest match.
 */

/** @typedef {State & { view: View }} Arrived */

/**
 * @typedef {object} Results
 * @property {(Matches & { deck: string, list: string, players: string[] })[]} decks
 * @property {(Matches & { card: string, players: number, copies: number })[]} cards
 */

export {};
