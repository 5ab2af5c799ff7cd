// How a player stands with the match's witness.
import { isUnderWay } from "./result.js";

/** @import { Snapshot } from "./types.js" */

/**
 * What to call the witness, after "the".
 * @param {{ terms: Snapshot["terms"] | null }} match
 */
export function witnessOf({ terms }) {
  return terms?.tournament ? "organiser" : "witness";
}

/**
 * A witness that the player has given up may still serve the opponent.
 * @param {Snapshot} snapshot
 */
export function canLoseOnTime(snapshot) {
  return isUnderWay(snapshot) && !!snapshot.witness && snapshot.witness.duty !== "closed";
}

/**
 * Whether moves get through without a link between the players.
 * @param {Snapshot} snapshot
 */
export function isCarried({ witness }) {
  return witness?.duty === "timing" && witness.link === "up";
}

/** @param {Snapshot} snapshot */
export function isWitnessLost(snapshot) {
  const { witness } = snapshot;
  return isUnderWay(snapshot) && witness?.duty === "timing" && witness.link === "lost";
}

/**
 * What keeps the witness from starting the match, if anything does.
 * @param {Snapshot} snapshot
 */
export function whyUnstarted({ witness, terms }) {
  if (witness?.duty !== "starting" || witness.link !== "lost") return "";
  const why = witness.denial ?? `the ${witnessOf({ terms })} does not answer`;
  return `The match cannot begin: ${why}. Still trying…`;
}
