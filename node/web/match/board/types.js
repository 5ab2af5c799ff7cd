// What a game supplies to get a board.

/** @import { CardInfo, Catalog, Choice, Seat } from "../../shell/types.js" */
/** @import { Child } from "../../shell/dom.js" */
/** @import { Move } from "../play/moves.js" */

/**
 * Who is looking.
 * @typedef {object} Viewer
 * @property {Catalog} catalog
 * @property {Seat} near The seat drawn at the bottom.
 * @property {string[]} names
 * @property {Set<string>} offered The keys that the waiting decision's choices name.
 * @property {(key: string) => string | undefined} whyNot
 */

/**
 * A card outside the battlefield. `origin` names the pile of one that is shown beside a hand.
 * @typedef {{
 *   key: string, face: number | null, shown?: boolean, cost?: number | null, notes?: string[],
 *   origin?: string,
 * }} LooseCard
 */

/**
 * @typedef {object} StackEntry
 * @property {Seat} seat
 * @property {{ key: string, face: number | null } | null} card
 * @property {boolean} holdsCard Whether the card itself is here, rather than one of its abilities.
 * @property {string} text
 * @property {string[]} targets
 */

/** @typedef {{ from: string, to: string, kind: "target" | "attack" | "block" }} Arrow */

/**
 * A view, laid out.
 * @typedef {object} Scene
 * @property {(seat: Seat) => Child} rail A player's score, resources and piles.
 * @property {(seat: Seat) => LooseCard[]} hand
 * @property {Child} field
 * @property {StackEntry[]} stack The last resolves first.
 * @property {Arrow[]} arrows
 */

/**
 * @typedef {object} Layout
 * @property {string} stackName
 * @property {[phase: string, label: string][]} phases
 * @property {string[]} help How to play on this board, a sentence each.
 * @property {(view: any, viewer: Viewer) => Scene} scene
 * @property {(choice: Choice, seated: Seated) => Partial<Move>[] | undefined} gestures
 *   The ways to take a choice, where its subject and target alone do not say.
 * @property {(choices: Choice[]) => string[]} leftUndone What ending the turn now would waste.
 */

/** @typedef {{ key: string, info: CardInfo }} HandCard */

/** @typedef {{ catalog: Catalog, view: any, seat: Seat, hand: HandCard[] }} Seated */

export {};
