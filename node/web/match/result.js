// Whether a match has ended and how, as far as a snapshot or a verdict tells.

/** @import { Seat } from "../shell/types.js" */
/** @import { Snapshot, Verdict } from "./types.js" */

/** @param {Snapshot} snapshot */
export function isUnderWay({ stage }) {
  return stage === "playing" || stage === "sideboarding";
}

/**
 * Who won, even if that does not count yet, which only the verdict's reason tells.
 * @param {Verdict} verdict
 * @returns {Seat | null}
 */
export function statedWinner({ winner, reason }) {
  const [, role] = /^the (host|guest) won/.exec(reason) ?? [];
  return winner ?? (role ? (role === "host" ? 0 : 1) : null);
}

/**
 * Whether the result lacks only audits that the witness has seen in private.
 * @param {Verdict} report
 */
export function isVouched(report) {
  const { verdict, vouched, decks, is_witness_false } = report;
  const winner = statedWinner(report);
  const auditors = winner === null ? [0, 1] : [winner];
  const isSound = (/** @type {number} */ seat) => vouched[seat] || decks[seat];
  return verdict === "unaudited" && !is_witness_false && auditors.every(isSound);
}

/**
 * What follows "won" or "lost", if the match was not played out.
 * @param {Verdict} verdict
 */
export function manner({ ending }) {
  return ending === "forfeit" ? " on time" : ending === "resignation" ? " by resignation" : "";
}
