// The match's standing, the link, the clock, and whatever needs attention beside the game.
import { h } from "../../shell/dom.js";
import { patch } from "../board/patch.js";
import { announceLapses, renderNotices } from "./notices.js";

/** @import { Exits } from "../sheets/ending.js" */
/** @import { Ask, Snapshot } from "../types.js" */

const TICK_MS = 500;
const HURRY_SECONDS = 20;
const LINKS = {
  direct: ["good", "● Direct"],
  relayed: ["warn", "◐ Relayed"],
  down: ["bad", "○ Reconnecting"],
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
 * @param {Ask} ask
 * @param {Exits} exits
 */
export function createStatus(ask, exits) {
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
      h("div", {}, line, live && [renderClock(latest), ...renderNotices(latest, ask, exits)]),
    );
  }
  const ticking = setInterval(() => latest?.waiting?.deadline_ms && show(), TICK_MS);

  return {
    element,
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      if (latest) announceLapses(latest, snapshot);
      latest = snapshot;
      show();
    },
    destroy: () => clearInterval(ticking),
  };
}
