// What the node sends about a running match, and what the page may ask of it.

/** @import { Choice, GameId, Named, Question, Seat, Told } from "../shell/types.js" */

/** @typedef {Named & { role: string }} Exhibit A card that a question is about, with a caption. */

/**
 * How far a pick of several things has got.
 * @typedef {{ deed: string, chosen: string[], most: number }} Picks
 */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {string} reason
 * @property {string} headline The reason, with its player named in full.
 * @property {{ label: string, text: string }[]} facts The rows that `verify` prints.
 * @property {Terms | null} terms
 * @property {Question} question
 * @property {string | null} gist The question without the text of the card that asks.
 * @property {Choice[]} choices
 * @property {Exhibit[]} about
 * @property {Picks | null} picks
 * @property {{ subject: string, target: string, reason: string }[]} barred Attacks and blocks.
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
 * @property {[number, number]} wins Games won.
 * @property {string | null} ending
 * @property {string} reason
 * @property {string} headline The reason, with its player named in full.
 * @property {{ label: string, text: string }[]} facts The rows that `verify` prints.
 * @property {Terms | null} terms
 * @property {string[]} checked
 * @property {string[]} names
 * @property {string[]} keys
 * @property {GameId | null} game
 * @property {number | null} offence The first event in which someone cheated.
 * @property {(string | null)[]} decks The fingerprint of each deck that was opened.
 * @property {number} events
 * @property {string | null} witness Its key.
 * @property {boolean} rests_on_witness
 * @property {boolean} is_witness_false
 * @property {[boolean, boolean]} vouched Whose private audit the witness calls sound.
 */

/**
 * `seq` is its event's. A take-back `undoes` the events from that one on.
 * @typedef {Told & { index: number, seq: number, game: number, turn: number, undoes?: number }} Line
 */

/**
 * @typedef {object} Terms
 * @property {number} best_of
 * @property {number | null} clock_seconds
 * @property {boolean} spectators
 * @property {boolean} custom_cards
 * @property {string | null} label
 * @property {string | null} opponent The one key that may accept.
 * @property {number | null} bank_seconds
 * @property {number} increment_seconds
 * @property {boolean} take_backs
 * @property {string | null} witness Its key.
 * @property {boolean} private_audit
 * @property {string | null} tournament The id of the one that paired it.
 */

/** @typedef {{ left_ms: [number, number], running: Seat | null, empty_at_ms: number | null }} Banks */

/**
 * @typedef {object} Witnessing
 * @property {"connecting" | "up" | "lost"} link
 * @property {"starting" | "timing" | "dismissed" | "closed"} duty
 * @property {string | null} denial Why it does nothing for this player.
 * @property {boolean} is_bound Whether a claim awaits its answer.
 * @property {boolean} can_dismiss
 */

/** @typedef {{ target: number, known: { name: string }[] }} Undo `target` is the first undone `seq`. */

/**
 * @typedef {object} TakeBacks
 * @property {Undo | null} possible
 * @property {Undo | null} asked
 * @property {Undo | null} to_answer
 * @property {"refused" | "lapsed" | null} failure
 */

/**
 * What has passed between the players outside the log.
 * @typedef {object} Talk
 * @property {boolean} is_open Whether chat and answers can still be sent.
 * @property {"unknown" | "first-release" | "person" | "bot" | "practice"} peer
 * @property {boolean} is_draw_declined
 * @property {"unasked" | "agreed" | `${"you" | "they"}-${"offered" | "declined"}`} rematch
 * @property {string} typed The half-typed line of chat.
 */

/** @typedef {{ main: number[], side: number[], swapped_side: number[] | null }} Sideboarding */

/**
 * @typedef {object} Snapshot
 * @property {string | null} name What the match is stored as.
 * @property {GameId} game
 * @property {Seat | null} you `null` for a spectator.
 * @property {[string, string]} names
 * @property {[boolean, boolean]} named Whether each player gave a name.
 * @property {Terms} terms
 * @property {string} stage
 * @property {"direct" | "relayed" | "down"} link
 * @property {string | null} invite
 * @property {string | null} watch_invite
 * @property {string | null} progress
 * @property {string | null} warning
 * @property {{ key: string, name: string }[]} knocks
 * @property {number} game_number
 * @property {[number, number]} wins
 * @property {number} turn
 * @property {any} view The game's own view; `null` before the first game.
 * @property {Prompt | null} prompt
 * @property {import("../learn/coach.js").Coaching} [coaching] Only in a guided game.
 * @property {boolean} gives_hints
 * @property {{
 *   seat: Seat, deadline_ms: number | null, can_claim: boolean, claimed: boolean
 * } | null} waiting
 * @property {Line[]} history
 * @property {Told[]} draft
 * @property {{ seat: Seat, text: string }[]} chat
 * @property {Orders} orders
 * @property {Seat | null} draw_offer
 * @property {"concede" | "offer-draw" | "accept-draw" | null} queued
 * @property {Sideboarding | null} sideboarding
 * @property {Verdict | null} verdict
 * @property {string | null} error
 * @property {number} events
 * @property {Seat | null} winner By play or resignation, whatever the verdict makes of it.
 * @property {Talk} talk
 * @property {Banks | null} banks
 * @property {Witnessing | null} witness
 * @property {TakeBacks | null} take_backs
 */

/**
 * @typedef {{ type: "answer", prompt: number, choice: number }
 *   | { type: "sideboard" | "swap", side: number[] }
 *   | { type: "orders", orders: Orders }
 *   | { type: "chat" | "typing", text: string }
 *   | { type: "rematch", wanted: boolean }
 *   | { type: "offer-draw" | "accept-draw" | "decline-draw" }
 *   | { type: "approve", key: string, admit: boolean }
 *   | { type: "take-back", target: number }
 *   | { type: "answer-take-back", target: number, grant: boolean }
 *   | { type: "cancel" | "concede" | "resign" | "claim-timeout" | "dismiss-witness" }
 * } Command
 */

/** @typedef {(command: Command) => Promise<boolean>} Ask Sends a command; whether it was taken. */

/** @typedef {(command: Command) => Promise<unknown>} Send As `Ask`, but fails if it is refused. */

export {};
