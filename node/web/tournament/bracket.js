// The elimination rounds, side by side.

import { h } from "../shell/dom.js";
import { person, renderSeats } from "./rows.js";

/** @import { Shown } from "./rows.js" */
/** @import { Round } from "./types.js" */

const LAST_ROUNDS = new Map([
  [2, "Final"],
  [4, "Semi-finals"],
  [8, "Quarter-finals"],
]);

/** @param {Round} round */
export function roundTitle({ round, slots }) {
  return LAST_ROUNDS.get(slots?.length ?? 0) ?? `Round ${round}`;
}

/**
 * @param {Shown} shown
 * @param {Round} round
 */
function renderColumn(shown, round) {
  const slots = round.slots ?? [];
  const meetings = Array.from({ length: slots.length / 2 }, (_, place) => {
    const [player] = slots.slice(2 * place, 2 * place + 2).filter((slot) => slot !== null);
    const table = round.tables.find(({ players }) => players.includes(player));
    if (table) return h("li", {}, renderSeats(shown, table, true));
    const bye = h("p", { class: "muted" }, player === undefined ? "Nobody" : "Bye");
    return h("li", {}, player !== undefined && person(shown, player), bye);
  });
  return h("div", {}, h("h3", {}, roundTitle(round)), h("ol", { class: "plain-list" }, meetings));
}

/** @param {Shown} shown */
export function renderBracket(shown) {
  const rounds = shown.view.rounds.filter(({ slots }) => slots);
  if (rounds.length === 0) return h("p", { class: "muted" }, "The bracket has not been drawn.");
  const props = { class: "bracket", role: "group", "aria-label": "Bracket", tabindex: 0 };
  const columns = rounds.map((round) => renderColumn(shown, round));
  return h("div", props, columns);
}
