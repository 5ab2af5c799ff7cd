// The time for this move, and each player's bank.
import { h } from "../../shell/dom.js";

/** @import { Seat } from "../../shell/types.js" */
/** @import { Banks, Snapshot } from "../types.js" */

const HURRY_MS = 20_000;
const LOW_BANK_MS = 60_000;
/** Two figures for one moment can differ by this much. */
const SAME_MS = 1000;

/** @param {number} milliseconds */
function renderTime(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return h("b", {}, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

/**
 * @param {Snapshot} snapshot
 * @param {Banks} banks
 * @param {Seat} seat
 */
function renderBank({ you, names }, { left_ms, running, empty_at_ms }, seat) {
  const isRunning = seat === running;
  const lasts = isRunning && empty_at_ms !== null ? empty_at_ms - Date.now() : Infinity;
  const left = Math.min(left_ms[seat], lasts);
  const looks = [
    seat === you ? "near" : "far",
    isRunning && "running",
    left < LOW_BANK_MS && "hurry",
  ];
  return h(
    "p",
    { class: ["bank", ...looks], role: "timer" },
    h("bdi", {}, seat === you ? "You" : names[seat]),
    renderTime(left),
    isRunning && h("span", { class: "visually-hidden" }, ", running"),
  );
}

/** @param {Snapshot} snapshot */
function renderWait({ waiting, you, names, banks }) {
  if (waiting?.deadline_ms == null) return null;
  // It would only repeat the bank.
  if (banks && waiting.deadline_ms + SAME_MS > (banks.empty_at_ms ?? 0)) return null;
  const left = waiting.deadline_ms - Date.now();
  const whose = waiting.seat === you ? "Your time" : names[waiting.seat];
  return h(
    "p",
    { class: ["clock", left < HURRY_MS && "hurry", left >= LOW_BANK_MS && "ample"], role: "timer" },
    h("bdi", {}, banks ? "This move" : whose),
    renderTime(left),
  );
}

/** @param {Snapshot} snapshot */
export function renderClocks(snapshot) {
  const { banks, you } = snapshot;
  /** @type {Seat[]} */
  const seats = you === 0 ? [1, 0] : [0, 1];
  const props = { class: "banks", role: "group", "aria-label": "Time banks" };
  const both =
    banks &&
    h(
      "div",
      props,
      seats.map((seat) => renderBank(snapshot, banks, seat)),
    );
  return [both, renderWait(snapshot)];
}
