// What the node sends about a running match, and what the page may ask of it.

/** @import { Choice, GameId, Question, Seat, Told } from "../shell/types.js" */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {string} reason
 * @property {Question} question
 * @property {Choice[]} choices
 * @property {Record<string, string>} why_not By card key.
 * @property {boolean} can_cancel Whether a draft is open.
 */

/**
 * @typedef {object} Orders
 * @property {string} pass `never`, `until-they-play` or `until-attacked`.
 * @property {boolean} this_turn
 * @property {boolean} without_answer
 */

/**
 * @typedef {object} Verdict
 * @property {string} verdict
 * @property {string | null} match
 * @property {Seat | null} winner
 * @property {Seat[]} culprits
 * @property {string} reason
 * @property {string[]} checked
 * @property {string[]} names
 * @property {string[]} keys
 * @property {number} events
 */

/** @typedef {Told & { index: number, game: number, turn: number }} Line */

/**
 * @typedef {object} Snapshot
 * @property {GameId} game
 * @property {Seat | null} you `null` for a spectator.
 * @property {[string, string]} names
 * @property {{ best_of: number, clock_seconds: number | null }} terms
 * @property {string} stage
 * @property {"direct" | "relayed" | "down"} link
 * @property {string | null} invite
 * @property {string | null} watch_invite
 * @property {string | null} progress
 * @property {number} game_number
 * @property {[number, number]} wins
 * @property {number} turn
 * @property {any} view The game's own view; `null` before the first game.
 * @property {Prompt | null} prompt
 * @property {{
 *   seat: Seat, deadline_ms: number | null, can_claim: boolean, claimed: boolean
 * } | null} waiting
 * @property {Line[]} history
 * @property {Told[]} draft
 * @property {{ seat: Seat, text: string }[]} chat
 * @property {Orders} orders
 * @property {Seat | null} draw_offer
 * @property {"concede" | "offer-draw" | "accept-draw" | null} queued
 * @property {{ main: number[], side: number[] } | null} sideboarding
 * @property {Verdict | null} verdict
 * @property {string | null} error
 */

/**
 * @typedef {{ type: "answer", prompt: number, choice: number }
 *   | { type: "sideboard", side: number[] }
 *   | { type: "orders", orders: Orders }
 *   | { type: "chat", text: string }
 *   | { type: "cancel" | "concede" | "resign" | "offer-draw" | "accept-draw" | "claim-timeout" }
 * } Command
 */

/** @typedef {(command: Command) => Promise<boolean>} Ask Sends a command; whether it was taken. */

export {};
