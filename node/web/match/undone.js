// What take-backs have undone.

/** @import { Line } from "./types.js" */

/** These are told beside the game, and stay true whatever is taken back. */
const LASTING = ["note", "witness", "take-back"];

/** @param {Line} line */
export function canBeUndone({ kind }) {
  return !LASTING.includes(kind);
}

/**
 * Those of a history's lines or a replay's steps that no later one undoes.
 * @template {{ seq: number, undoes?: number }} T
 * @param {T[]} all
 */
export function withoutUndone(all) {
  /** @type {T[]} */
  const standing = [];
  for (const each of all) {
    while ((standing.at(-1)?.seq ?? -1) >= (each.undoes ?? Infinity)) standing.pop();
    standing.push(each);
  }
  return standing;
}
