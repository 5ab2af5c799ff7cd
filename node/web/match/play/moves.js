// Turns a prompt's choices into things to click and drag.
import { capitalised } from "../../card/card.js";

/** @import { Choice } from "../../shell/types.js" */
/** @import { HandCard, Layout, Seated } from "../board/types.js" */
/** @import { Prompt } from "../types.js" */

/**
 * Answers the prompt that follows a move, with a choice's place in it; -1 leaves it to the player.
 * @typedef {(prompt: Prompt) => number} FollowUp
 */

/**
 * @typedef {object} Move
 * @property {number} index Its choice's place in the prompt.
 * @property {Choice} choice
 * @property {string} label
 * @property {string} [from] The key of what one clicks or drags; none for a button.
 * @property {string} [to] The key of where it goes.
 * @property {string} [hint] What choosing `to` does, where there are several to choose from.
 * @property {"unless-dragged" | "always"} [confirm] When it takes a press of its own button.
 * @property {string} [loses] What it would destroy, as a sentence.
 * @property {FollowUp[]} [next]
 * @property {boolean} [aims] Whether dropping the card on something also picks that as its target.
 */

/** These name a subject, but are told apart by their words. */
const WORDED = ["pick-supply", "trigger", "assign", "option", "mode", "yes", "no", "done", "pass"];

/**
 * Picks a card by its face, since the re-sleeving before a secret pick changes its key.
 * @param {string} kind The question's kind.
 * @param {number | null} face
 * @returns {FollowUp}
 */
export function pickFace(kind, face) {
  return ({ question, choices }) =>
    question.kind === kind ? choices.findIndex(({ subject }) => subject?.face === face) : -1;
}

/**
 * Picks the first of `keys` that is offered.
 * @param {string[]} keys
 * @returns {FollowUp}
 */
export function pickPlace(keys) {
  return ({ question, choices, can_cancel: isSamePlay }) => {
    if (!isSamePlay || !["zone", "host", "target"].includes(question.kind)) return -1;
    const places = keys.map((key) => choices.findIndex(({ subject }) => subject?.key === key));
    return places.find((index) => index >= 0) ?? -1;
  };
}

/**
 * A way for each of `cards` to be put somewhere face down.
 * @param {HandCard[]} cards
 * @param {string} kind The kind of the question that asks which card.
 * @param {Partial<Move>} place
 * @returns {Partial<Move>[]}
 */
export function secretly(cards, kind, place) {
  return cards.map(({ key, info }) => ({ ...place, from: key, next: [pickFace(kind, info.face)] }));
}

/**
 * @param {Prompt} prompt
 * @param {Layout} layout
 * @param {Seated} seated
 * @returns {Move[]}
 */
export function movesOf(prompt, layout, seated) {
  return prompt.choices.flatMap((choice, index) => {
    const plain = { index, choice, label: choice.label };
    if (WORDED.includes(choice.verb)) return plain;
    const usual = { ...plain, from: choice.subject?.key, to: choice.target?.key };
    return (layout.gestures(choice, seated) ?? [{}]).map((gesture) => ({ ...usual, ...gesture }));
  });
}

/**
 * Why a card cannot be used now, as a sentence.
 * @param {Prompt | null | undefined} prompt
 * @param {string} key
 */
export function whyNotIn(prompt, key) {
  const reason = prompt?.why_not[key];
  return reason && `Not now: ${reason}.`;
}

/**
 * Why a card cannot attack or block what it cannot, a sentence for each rule.
 * @param {Prompt | null} prompt
 * @param {string | null} key
 * @param {string[]} [targets] Keeps only the rules against these.
 */
export function barsIn(prompt, key, targets) {
  const bars = (prompt?.barred ?? []).filter(
    ({ subject, target }) => subject === key && (targets?.includes(target) ?? true),
  );
  return [...new Set(bars.map(({ reason }) => `${capitalised(reason)}.`))];
}
