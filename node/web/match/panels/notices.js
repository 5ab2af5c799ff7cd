// What stands between the players beside the game: a lost link, a timeout, an offer of a draw.
import { confirmed, toast } from "../../shell/overlay.js";
import { hostOf, opponentOf, sentences } from "../names.js";
import { isCarried, isWitnessLost, witnessOf } from "../witness.js";
import { notice, tonedNotice } from "./notice.js";
import { forfeitNotice, witnessNotice } from "./witnessed.js";

/** @import { Exits } from "../sheets/ending.js" */
/** @import { Ask, Snapshot } from "../types.js" */

const QUEUED = {
  concede: "You will concede this game at your next move.",
  "offer-draw": "Your offer of a draw goes with your next move.",
  "accept-draw": "You will accept the draw at your next move.",
};

/** @param {Snapshot} snapshot */
function linkNotice(snapshot) {
  const { link, progress, warning, you, talk } = snapshot;
  // In a tournament the players have no link to each other.
  if (link !== "down" || snapshot.terms.tournament) return null;
  if (you === null)
    return notice(`${hostOf(snapshot)} is out of reach. You watch on when they are back.`);
  if (talk.peer === "practice") return warning ? notice(`The bot has stopped: ${warning}`) : null;
  if (isCarried(snapshot)) {
    const text = `No direct link to ${opponentOf(snapshot)}. Moves and clocks go on at the witness.`;
    return !snapshot.waiting?.can_claim && tonedNotice("", text);
  }
  // "Nothing is lost" would be untrue, and the witness's notice says more.
  if (isWitnessLost(snapshot)) return notice(`Not connected to ${opponentOf(snapshot)} either.`);
  if (["starting", "timing"].includes(snapshot.witness?.duty ?? "")) return null;
  const advice =
    progress && "They may need to press Resume, or to paste the invite that is in your Menu.";
  return notice(`Not connected to ${opponentOf(snapshot)}. Nothing is lost. ${advice ?? ""}`);
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 * @param {Exits} exits
 */
function timeoutNotice(snapshot, ask, { onPutAside }) {
  const { waiting, you } = snapshot;
  if (snapshot.witness?.duty === "timing") return forfeitNotice(snapshot, ask);
  if (!waiting || you === null) return null;
  const them = opponentOf(snapshot);
  if (waiting.can_claim) {
    const claim = () => ask({ type: "claim-timeout" });
    return notice(`${them} is out of time. You can put that on record.`, [
      "Claim the timeout",
      claim,
    ]);
  }
  if (!waiting.claimed) return null;
  if (waiting.seat === you)
    return notice(
      `${them} claims that your time ran out. You have not lost: make your move and play goes ` +
        "on, or resign from the Menu.",
    );
  return notice(
    `Your timeout claim is in the log, but is no win, since no log can prove it. If ${them} ` +
      "moves, play goes on. Wait, or leave: you can resume from the lobby.",
    ["Leave the match", () => onPutAside?.()],
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 */
function drawNotice(snapshot, ask) {
  const { draw_offer: offerer, queued, you, names, talk } = snapshot;
  if (queued) return notice(QUEUED[queued]);
  if (offerer === null) return null;
  if (you === null) return notice(`${names[offerer]} offers a draw.`);
  const them = opponentOf(snapshot);
  if (talk.is_draw_declined)
    return notice(`${offerer === you ? them : "You"} declined the draw. Play goes on.`);
  const ends = "The whole match ends as a draw. This cannot be undone.";
  const accept = async () =>
    (await confirmed("Accept the draw?", ends, "Accept the draw")) && ask({ type: "accept-draw" });
  if (offerer !== you)
    return notice(
      `${them} offers a draw.`,
      ["Accept the draw", accept],
      ["Decline", () => ask({ type: "decline-draw" })],
    );
  return notice(
    talk.peer === "first-release"
      ? `You have offered a draw. ${them} has an older facedown, which cannot decline: unless ` +
          "they accept, the offer lapses after the next turn."
      : `You have offered a draw. ${them} can answer until the end of the next turn.`,
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 * @param {Exits} exits
 */
export function renderNotices(snapshot, ask, exits) {
  return [
    witnessNotice(snapshot, ask),
    linkNotice(snapshot),
    timeoutNotice(snapshot, ask, exits),
    drawNotice(snapshot, ask),
  ];
}

/**
 * Says what became of a request whose notice has just gone.
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
export function announceLapses(before, after) {
  if (after.you === null || !["playing", "sideboarding"].includes(after.stage)) return;
  if (isWitnessLost(before) && isCarried(after))
    toast(`The link to the ${witnessOf(after)} is back.`, "good");
  if (before.draw_offer !== null && after.draw_offer === null && !before.talk.is_draw_declined)
    toast("The offer of a draw has lapsed.");
  const wasClaimed = before.waiting?.claimed && before.waiting.seat !== after.you;
  if (wasClaimed && !after.waiting?.claimed && after.events > before.events)
    toast(sentences(`${opponentOf(after)} has moved, so play goes on.`));
}
