// The end of a match.
import { h } from "../../shell/dom.js";
import { toast } from "../../shell/overlay.js";
import { renderVerdict } from "../verdict.js";
import { sheet } from "./sheet.js";

/** @import { Snapshot } from "../types.js" */

/**
 * Where a player can go from a match. What is missing is not offered.
 * @typedef {object} Exits
 * @property {() => void} [onRematch]
 * @property {() => void} [onLeave]
 * @property {() => void} [onReplay]
 * @property {string} [logUrl]
 */

/** @param {Snapshot} snapshot */
function headline({ verdict, you, names, stage }) {
  const winner = verdict?.winner ?? null;
  if (winner === null) {
    if (stage === "stopped") return "The match has stopped";
    return verdict?.verdict === "verified" ? "A draw" : "The match is over";
  }
  if (you === null) return `${names[winner]} wins`;
  return winner === you ? "Victory" : "Defeat";
}

/**
 * @param {Snapshot} snapshot
 * @param {Exits} exits
 */
export function endingSheet(snapshot, { onRematch, onLeave, onReplay, logUrl }) {
  const { verdict, names, wins, stage, error, you } = snapshot;
  return sheet(
    "ending",
    headline(snapshot),
    snapshot.terms.best_of > 1 && h("p", {}, `${names[0]} ${wins[0]} – ${wins[1]} ${names[1]}`),
    error && h("p", { class: "notice bad" }, error),
    stage === "auditing" &&
      h(
        "p",
        { class: "muted" },
        snapshot.link === "down"
          ? "The other node is gone. The verdict stands as it is unless it comes back and signs."
          : "Opening the decks and checking every move…",
      ),
    verdict && renderVerdict(verdict),
    h(
      "div",
      { class: "actions" },
      logUrl && h("a", { class: "button", href: logUrl, download: true }, "Save the log"),
      onReplay && h("button", { class: "button", onclick: onReplay }, "Watch the replay"),
      onLeave && h("button", { class: "button", onclick: onLeave }, "Back to the lobby"),
      onRematch &&
        you !== null &&
        stage === "over" &&
        h("button", { class: "button primary", onclick: onRematch }, "Rematch"),
    ),
  );
}

/**
 * Says how a game ended when the match goes on, since its board is gone at once.
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
export function announceGameResult(before, after) {
  const goesOn = after.stage === "sideboarding" || after.game_number > before.game_number;
  if (before.stage !== "playing" || !goesOn) return;
  const winner = after.wins.findIndex((wins, seat) => wins > before.wins[seat]);
  const result = winner < 0 ? "is a draw" : `goes to ${after.names[winner]}`;
  toast(`Game ${before.game_number} ${result}.`, winner === after.you ? "good" : "warn");
}
