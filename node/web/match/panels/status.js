// The match's standing, the link, the clock, and whatever needs attention beside the game.
import { h } from "../../shell/dom.js";
import { patch } from "../board/patch.js";
import { isUnderWay } from "../result.js";
import { isCarried, witnessOf } from "../witness.js";
import { renderClocks } from "./clocks.js";
import { announceLapses, renderNotices } from "./notices.js";

/** @import { Exits } from "../sheets/ending.js" */
/** @import { Ask, Snapshot } from "../types.js" */

const TICK_MS = 500;
const LINKS = {
  direct: ["good", "● Direct"],
  relayed: ["warn", "◐ Relayed"],
  down: ["bad", "○ Reconnecting"],
  carried: ["", "◐ Through the witness"],
};
const WITNESS_LINKS = {
  connecting: ["", "○ Witness"],
  up: ["good", "● Witness"],
  lost: ["bad", "○ Witness"],
};

/** @param {Snapshot} snapshot */
function renderWitnessLink({ witness, terms }) {
  if (!witness) return null;
  const [tone, label] =
    witness.duty === "dismissed" ? ["", "Witness given up"] : WITNESS_LINKS[witness.link];
  const title = `The link to the ${witnessOf({ terms })} is ${witness.link}`;
  return h(
    "span",
    { class: ["badge", tone], title },
    terms.tournament ? label.replace("Witness", "Organiser") : label,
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
    const isIndirect = !terms.tournament && link === "down" && isCarried(latest);
    const [tone, label] = LINKS[isIndirect ? "carried" : link];
    const live = isUnderWay(latest);
    const line = h(
      "p",
      { class: "match-standing" },
      h("span", {}, you === null && "Watching · ", standing),
      live &&
        !terms.tournament &&
        h("span", { class: ["badge", tone], title: "The link to the other node" }, label),
      live && !isIndirect && renderWitnessLink(latest),
    );
    patch(
      element,
      h("div", {}, line, live && [...renderClocks(latest), ...renderNotices(latest, ask, exits)]),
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
