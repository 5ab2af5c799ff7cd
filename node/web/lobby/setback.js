// The screens for an invite that leads to no table, each with its next step.

import { hostOf, sentences } from "../match/names.js";
import { whyUnstarted } from "../match/witness.js";
import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { confirmed } from "../shell/overlay.js";
import { go } from "../shell/router.js";
import { sitDown } from "./start.js";
import { renderPane, renderProgress } from "./waiting.js";

/**
 * @typedef {{ step: "return", id: number }
 *   | { step: "resume", name: string, invite: string, open: number | null }
 *   | { step: "replay", name: string }
 *   | { step: "retry", invite: string }
 * } NextStep
 */

/** @typedef {{ title: string, error: string, details: string | null, next: NextStep | null }} Setback */

export const UNANSWERED_ACCEPTANCE =
  "You accepted, but never heard from the host. If they did get your acceptance and come " +
  "back, you could not play that match, and their log would stay unfinished.";

/**
 * @param {NextStep} next
 * @returns {[label: string, work: () => unknown]}
 */
function labelAndWork(next) {
  if (next.step === "return") return ["Go to the table", () => go("match", next.id)];
  if (next.step === "retry") return ["Try again", () => sitDown("join", { invite: next.invite })];
  const path = `matches/${encodeURIComponent(next.name)}/replay`;
  if (next.step === "replay")
    return ["Watch the replay", async () => go("replay", await request("POST", path))];
  const { name, invite, open } = next;
  async function resume() {
    if (open !== null) await request("DELETE", `sittings/${open}`);
    await sitDown("resume", { name, invite });
  }
  return ["Resume the match", resume];
}

/** @param {string} text */
function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/**
 * @param {Setback} setback
 * @param {() => unknown} leave
 * @param {boolean} [isTrying] Whether the node goes on trying meanwhile.
 */
export function renderSetback({ title, error, details, next }, leave, isTrying = false) {
  const step = next && !isTrying && labelAndWork(next);
  return renderPane(
    title,
    h("p", { class: "notice warn", role: "alert" }, sentence(error)),
    details &&
      h("details", { class: "setback-details" }, h("summary", {}, "What was tried"), details),
    isTrying && renderProgress("Still trying, in case they are only slow…"),
    h(
      "div",
      { class: "actions" },
      button("Back to the lobby", leave, step ? "" : "primary"),
      step && button(...step, "primary"),
    ),
  );
}

/** @param {() => unknown} leave */
export function renderClosedOffer(leave) {
  const error =
    "Its host has closed it, or lost their connection. You have accepted nothing. If they come " +
    "back, so do their terms; otherwise ask them for a new invite.";
  return renderSetback({ title: "This table is closed", error, details: null, next: null }, leave);
}

/**
 * A guest's wait for the host to answer their acceptance.
 * @param {import("../match/types.js").Snapshot} snapshot
 * @param {() => Promise<unknown>} close
 */
export function renderAccepted(snapshot, close) {
  const [host, { name, link, progress }] = [hostOf(snapshot), snapshot];
  const lobby = button("Back to the lobby", () => go());
  if (snapshot.witness?.duty === "starting") {
    const trouble = whyUnstarted(snapshot);
    return renderPane(
      "Sitting down",
      trouble && h("p", { class: "notice bad", role: "alert" }, trouble),
      renderProgress("Waiting for the witness to start the match…"),
      h("div", { class: "actions" }, lobby),
    );
  }
  if (link !== "down" || !progress?.startsWith("No answer")) {
    const waiting = renderProgress(`Waiting for ${host} to deal…`);
    return renderPane("Sitting down", waiting, h("div", { class: "actions" }, lobby));
  }
  async function remove() {
    if (!(await confirmed("Remove this acceptance?", UNANSWERED_ACCEPTANCE, "Remove"))) return;
    await close();
    await request("DELETE", `matches/${encodeURIComponent(name ?? "")}`);
    go();
  }
  const text =
    `${host} closed it, or lost their connection, before answering your acceptance. Nothing ` +
    "has been played. The match begins if they come back; otherwise ask for a new invite.";
  return renderPane(
    "This table is closed",
    h("p", { class: "notice warn", role: "alert" }, sentences(text)),
    h("div", { class: "actions" }, lobby, button("Remove…", remove, "primary")),
  );
}
