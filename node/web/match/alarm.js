// What needs the player beside their move. It takes the tab's title, and calls them once.
import { chime, notify } from "../shell/alerts.js";
import { isUnderWay } from "./result.js";
import { isWitnessLost } from "./witness.js";
import { isAway } from "./your-move.js";

/** @import { Snapshot } from "./types.js" */

/** @param {Snapshot} snapshot */
export function alarmOf(snapshot) {
  const { witness, waiting, take_backs } = snapshot;
  if (isWitnessLost(snapshot))
    return snapshot.terms.tournament ? "⚠ Organiser lost" : "⚠ Witness lost";
  if (!isUnderWay(snapshot)) return "";
  if (witness?.duty === "timing" && waiting?.can_claim) return "● Take the win";
  return take_backs?.to_answer ? "● Allow a take-back?" : "";
}

/** @param {string} title The game's. */
export function createAlarm(title) {
  let sounded = "";
  /** @type {Notification | undefined} */
  let notification;
  return {
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      const alarm = alarmOf(snapshot);
      if (alarm === sounded) return;
      sounded = alarm;
      notification?.close();
      if (!alarm) return;
      chime();
      if (isAway()) notification = notify(alarm, title);
    },
    destroy: () => notification?.close(),
  };
}
