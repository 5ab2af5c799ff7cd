// A recording's events, and ways to move among them.

import { withoutUndone } from "../match/undone.js";

/** @import { Seat, Told } from "../shell/types.js" */
/** @import { Verdict } from "../match/types.js" */

/**
 * One event, and how the game stood after it. Its place in the list is its number in the log.
 * @typedef {object} Step
 * @property {Seat} author
 * @property {string} kind
 * @property {number} game
 * @property {number} turn
 * @property {[number, number]} scores
 * @property {Told[]} told
 * @property {number} [undoes] For a take-back, the first event that it undid.
 */

/** @typedef {{ verdict: Verdict, set: string | null, steps: Step[] }} Recording */

/** @type {Record<string, string>} */
const DEEDS = {
  layout: "lays out their deck, face down",
  share: "reveals their half of a coin",
  play: "signs a move",
  concede: "concedes the game",
  "offer-draw": "offers to end in a tie",
  "accept-draw": "agrees to end in a tie",
  refused: "signs a move that is not allowed",
};

/**
 * The steps, and one more if the log ends at an offence that could not be applied.
 * @param {Recording} recording
 * @returns {Step[]}
 */
export function stepsOf({ steps, verdict: { offence, culprits } }) {
  const last = steps.at(-1);
  if (!last || offence !== steps.length) return steps;
  return [...steps, { ...last, author: culprits[0], kind: "refused", told: [] }];
}

/**
 * The steps up to `at` that no take-back had undone by then, each with its number.
 * @param {Step[]} steps
 * @param {number} at
 */
export function standingAt(steps, at) {
  return withoutUndone(steps.slice(0, at + 1).map((step, seq) => ({ ...step, seq })));
}

/**
 * @param {Step} step
 * @param {string[]} names
 */
export function deedOf({ author, kind }, names) {
  return `${names[author]} ${DEEDS[kind] ?? kind}`;
}

/**
 * Whether a viewer would notice it. Passes and the first halves of coins go by unseen.
 * @param {Step} step
 */
export function isEventful({ told, kind }) {
  return told.length > 0 || !["play", "share"].includes(kind);
}

/**
 * The first event of each turn.
 * @param {Step[]} steps
 */
export function turnStarts(steps) {
  return steps.flatMap(({ game, turn }, at) =>
    steps[at - 1]?.game === game && steps[at - 1].turn === turn ? [] : at,
  );
}

/**
 * @param {Step} step
 * @param {Step[]} steps
 */
export function turnName({ game, turn }, steps) {
  const name = turn ? `Turn ${turn}` : "Set-up";
  return steps.at(-1)?.game === 1 ? name : `Game ${game} · ${name}`;
}
