// The notices of a match that a witness times: its start, a lost link, and a win on time.
import { confirmed } from "../../shell/overlay.js";
import { opponentOf, sentences } from "../names.js";
import { isWitnessLost, whyUnstarted, witnessOf } from "../witness.js";
import { notice, tonedNotice } from "./notice.js";

/** @import { Ask, Snapshot } from "../types.js" */

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 */
export async function giveUpWitness(snapshot, ask) {
  const them = opponentOf(snapshot);
  const cost =
    `This is for good. You can no longer win on time, and if ${them} walks away the match stays ` +
    `unfinished. Play goes on only while you can reach each other. If ${them} still reaches the ` +
    "witness, you can still lose on time.";
  if (await confirmed("Give up the witness?", sentences(cost), "Give up the witness"))
    await ask({ type: "dismiss-witness" });
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 */
export function witnessNotice(snapshot, ask) {
  const { witness } = snapshot;
  if (witness?.duty === "starting") {
    const trouble = whyUnstarted(snapshot);
    return tonedNotice(
      trouble ? "bad" : "",
      trouble || `Waiting for the ${witnessOf(snapshot)} to start…`,
    );
  }
  if (!witness || !isWitnessLost(snapshot)) return null;
  const why = witness.denial ? `: ${witness.denial}` : "";
  return tonedNotice(
    "bad",
    `⚠ The link to the ${witnessOf(snapshot)} is lost${why}. Your time may be running there, and you can lose ` +
      "by it. Check your connection.",
    witness.can_dismiss &&
      !snapshot.terms.tournament && ["Give up the witness…", () => giveUpWitness(snapshot, ask)],
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 */
export function forfeitNotice(snapshot, ask) {
  const { waiting, witness, you } = snapshot;
  const them = opponentOf(snapshot);
  if (witness?.is_bound)
    return notice(
      `You have claimed the win. Until the ${witnessOf(snapshot)} answers, you cannot play on.`,
    );
  if (waiting?.can_claim) {
    const claim = () => ask({ type: "claim-timeout" });
    return tonedNotice("good", `${them} is out of time.`, ["Take the win", claim, "primary"]);
  }
  if (waiting?.seat !== you || (waiting.deadline_ms ?? Infinity) > Date.now()) return null;
  return tonedNotice("bad", `Your time is out. Until you move, ${them} can take the win.`);
}
