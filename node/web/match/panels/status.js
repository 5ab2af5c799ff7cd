// The match's standing, the link, the clock, and whatever needs attention beside the game.
import { h } from "../../shell/dom.js";
import { patch } from "../board/patch.js";

/** @import { Ask, Command, Snapshot } from "../types.js" */

const TICK_MS = 500;
const HURRY_SECONDS = 20;
const LINKS = {
  direct: ["good", "● Direct"],
  relayed: ["warn", "◐ Relayed"],
  down: ["bad", "○ Reconnecting"],
};
const QUEUED = {
  concede: "You will concede this game at your next move.",
  "offer-draw": "Your offer of a draw goes with your next move.",
  "accept-draw": "You will accept the draw at your next move.",
};

/** @param {Snapshot} snapshot */
export function isUnderWay({ stage }) {
  return stage === "playing" || stage === "sideboarding";
}

/** @param {Snapshot} snapshot */
function renderClock({ waiting, you, names }) {
  if (waiting?.deadline_ms == null) return null;
  const seconds = Math.max(0, Math.ceil((waiting.deadline_ms - Date.now()) / 1000));
  return h(
    "p",
    { class: ["clock", seconds < HURRY_SECONDS && "hurry"], role: "timer" },
    h("bdi", {}, waiting.seat === you ? "Your time" : names[waiting.seat]),
    h("b", {}, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`),
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 */
function renderNotices({ link, progress, waiting, draw_offer: offer, queued, you, names }, ask) {
  /**
   * @param {string} text
   * @param {[label: string, command: Command]} [action]
   */
  const notice = (text, action) =>
    h(
      "div",
      { class: "notice warn", role: "status", "data-state": text },
      text,
      action && h("button", { class: "button small", onclick: () => ask(action[1]) }, action[0]),
    );
  const mayAccept = you !== null && !queued;
  return [
    link === "down" &&
      notice(`The link is down. Nothing is lost: play goes on when it is back.\n${progress ?? ""}`),
    waiting?.claimed
      ? notice(
          `A timeout is claimed against ${names[waiting.seat]}. The log records it as a claim.`,
        )
      : waiting?.can_claim &&
        notice(`${names[waiting.seat]} is out of time.`, [
          "Claim the timeout",
          { type: "claim-timeout" },
        ]),
    queued && notice(QUEUED[queued]),
    offer !== null &&
      !queued &&
      (offer === you
        ? notice("You have offered a draw.")
        : notice(
            `${names[offer]} offers a draw.`,
            mayAccept ? ["Accept the draw", { type: "accept-draw" }] : undefined,
          )),
  ];
}

/** @param {Ask} ask */
export function createStatus(ask) {
  const element = h("div", { class: "match-status" });
  /** @type {Snapshot | undefined} */
  let latest;

  function show() {
    if (!latest) return;
    const { terms, game_number: game, wins, you, link } = latest;
    const [mine, theirs] = you === 1 ? wins.toReversed() : wins;
    const standing =
      terms.best_of > 1 ? `Game ${game} of ${terms.best_of} · ${mine}–${theirs}` : "Single game";
    const [tone, label] = LINKS[link];
    const live = isUnderWay(latest);
    const line = h(
      "p",
      { class: "match-standing" },
      h("span", {}, you === null && "Watching · ", standing),
      live && h("span", { class: ["badge", tone], title: "The link to the other node" }, label),
    );
    patch(
      element,
      h("div", {}, line, live && [renderClock(latest), ...renderNotices(latest, ask)]),
    );
  }
  const ticking = setInterval(() => latest?.waiting?.deadline_ms && show(), TICK_MS);

  return {
    element,
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      latest = snapshot;
      show();
    },
    destroy: () => clearInterval(ticking),
  };
}
