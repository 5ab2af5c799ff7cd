// The end of a match.
import { h } from "../../shell/dom.js";
import { saveButton } from "../../shell/files.js";
import { button } from "../../shell/forms.js";
import { toast } from "../../shell/overlay.js";
import { CLOCK_RUNS_ON } from "../../shell/witness.js";
import { opponentOf, sentences } from "../names.js";
import { isVouched, statedWinner } from "../result.js";
import { renderBriefVerdict, renderFullVerdictButton } from "../verdict.js";
import { createRematch } from "./rematch.js";
import { sheet } from "./sheet.js";

/** @import { Ask, Snapshot } from "../types.js" */

/**
 * Where a player can go from a match. What is missing is not offered.
 * @typedef {object} Exits
 * @property {() => Promise<unknown>} [onRematch] Against the same bot, or at a new table.
 * @property {() => Promise<unknown>} [onAgreed] Goes to the rematch that both have agreed on.
 * @property {() => Promise<unknown>} [onResume]
 * @property {() => Promise<unknown>} [onPutAside] Hangs up; the match can be resumed.
 * @property {() => void} [onLeave]
 * @property {string} [leaveLabel] If leaving leads elsewhere than the lobby.
 * @property {() => void} [onReplay]
 * @property {string} [logPath]
 */

/** @param {Snapshot} snapshot */
function winnerOf({ verdict, you, stage, winner: byPlay }) {
  if (verdict && isVouched(verdict)) return statedWinner(verdict);
  // A loss needs no proof from the winner.
  return (
    verdict?.winner ?? (stage === "auditing" && you !== null && byPlay !== you ? byPlay : null)
  );
}

/** @param {Snapshot} snapshot */
function isDrawAgreed({ history }) {
  return history.some(({ kind, text }) => kind === "match" && / accepts? the draw$/.test(text));
}

/** @param {Snapshot} snapshot */
function headline(snapshot) {
  const { verdict, you, names, stage } = snapshot;
  const winner = winnerOf(snapshot);
  if (winner === null) {
    if (stage === "stopped") return "The match has stopped";
    return verdict && (verdict.verdict === "verified" || isVouched(verdict))
      ? "A draw"
      : "The match is over";
  }
  if (you === null) return `${names[winner]} wins`;
  return winner === you ? "Victory" : "Defeat";
}

/** @param {Snapshot} snapshot */
function whatIsAwaited(snapshot) {
  const { stage, link, you, waiting, witness, winner } = snapshot;
  if (snapshot.terms.tournament) {
    if (stage === "auditing") return "Waiting for the organiser to sign the result…";
    return you === null ? "" : "If you have another match, you are taken to it when it begins.";
  }
  if (stage === "stopped" && witness?.duty === "timing" && winner === null) return CLOCK_RUNS_ON;
  if (stage !== "auditing") return "";
  if (link === "down" && witness?.duty === "timing" && winner === you)
    return "Waiting for the witness to sign the result…";
  if (link !== "down" && !waiting?.can_claim) return "Opening the decks and checking every move…";
  if (you === null) return "The host is out of reach. This verdict stands unless they come back.";
  return (
    `${opponentOf(snapshot)} has not signed the result. This verdict stands until they do, and ` +
    "you need not wait here for that."
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 * @param {Exits} exits
 */
export function endingSheet(snapshot, ask, exits) {
  const { verdict, names, wins, stage, error, name } = snapshot;
  const { onResume, onLeave, leaveLabel, onReplay, logPath } = exits;
  const [awaited, rematch] = [h("p", { class: "muted" }), createRematch(ask, exits)];
  const element = sheet(
    "ending",
    headline(snapshot),
    !verdict &&
      snapshot.terms.best_of > 1 &&
      h("p", {}, `${names[0]} ${wins[0]} – ${wins[1]} ${names[1]}`),
    error && h("p", { class: "notice bad" }, error),
    awaited,
    verdict &&
      renderBriefVerdict(verdict, {
        names,
        winner: winnerOf(snapshot),
        isDrawAgreed: isDrawAgreed(snapshot),
      }),
    rematch.element,
    h(
      "div",
      { class: "actions" },
      verdict && renderFullVerdictButton(verdict),
      logPath && saveButton("Save the log", logPath),
      onReplay && h("button", { class: "button", onclick: onReplay }, "Watch the replay"),
      onLeave &&
        h(
          "button",
          { class: ["button", leaveLabel && "primary"], onclick: onLeave },
          leaveLabel ?? "Back to the lobby",
        ),
      onResume && name && stage === "stopped" && button("Resume", onResume, "primary"),
    ),
  );
  return {
    element,
    /** @param {Snapshot} latest */
    update(latest) {
      awaited.textContent = sentences(whatIsAwaited(latest));
      awaited.hidden = !awaited.textContent;
      rematch.update(latest);
    },
  };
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
