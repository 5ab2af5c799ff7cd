// The column beside the field: the turn's phases, then the stack or else the last card played.
import { capitalised, renderCard } from "../../card/card.js";
import { withZoom } from "../../card/zoom.js";
import { h } from "../../shell/dom.js";
import { infoOf, piece, sideOf } from "./piece.js";

/** @import { Seat, Told } from "../../shell/types.js" */
/** @import { Arrow, Layout, StackEntry, Viewer } from "./types.js" */

const SHOWS_A_CARD = ["play", "counter", "flip", "spring", "redeem", "reveal"];

/**
 * @param {Viewer} viewer
 * @param {Layout} layout
 * @param {{ turn: number, active: Seat | null, phase: string }} view
 */
export function renderPhases(viewer, { phases }, { turn, active, phase }) {
  return h(
    "div",
    { class: ["phases", active !== null && sideOf(viewer, active)] },
    h("h3", {}, turn ? `Turn ${turn}` : "Set-up"),
    active !== null && h("bdi", {}, viewer.names[active]),
    h(
      "ol",
      {},
      phases.map(([id, label]) => h("li", { "aria-current": id === phase && "step" }, label)),
    ),
  );
}

/**
 * @param {StackEntry} entry
 * @param {number} index
 */
function keyOf({ card, holdsCard }, index) {
  return card && holdsCard ? card.key : `stack${index}`;
}

/**
 * @param {StackEntry[]} stack
 * @returns {Arrow[]}
 */
export function targetArrows(stack) {
  return stack.flatMap((entry, index) =>
    entry.targets.map((to) => ({ from: keyOf(entry, index), to, kind: "target" })),
  );
}

/**
 * @param {Viewer} viewer
 * @param {string} name
 * @param {StackEntry[]} stack
 */
export function renderStack(viewer, name, stack) {
  const entries = stack.map((entry, index) => {
    const face = entry.card?.face ?? null;
    const info = infoOf(viewer.catalog, face);
    const title = info?.name ?? viewer.names[entry.seat];
    const rest = entry.text.replace(`${title}. `, "").replace(`${title}, `, "");
    const body = h(
      "div",
      { class: "stack-entry" },
      entry.card && renderCard(viewer.catalog.game, info, { tile: true }),
      h("p", {}, h("b", {}, title), capitalised(rest)),
    );
    const notes = [`${viewer.names[entry.seat]}: ${entry.text}`];
    const look = [sideOf(viewer, entry.seat)];
    return piece(viewer, { key: keyOf(entry, index), face, notes, look }, body);
  });
  return h(
    "section",
    { class: "stack", "aria-label": name },
    h("h3", {}, name, h("small", {}, "top resolves first")),
    h("div", { class: "stack-entries" }, entries.reverse()),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Told[]} lines
 */
export function renderLastPlayed(viewer, lines) {
  const line = lines.findLast(
    (told) => SHOWS_A_CARD.includes(told.kind) && told.subject?.face != null,
  );
  const info = infoOf(viewer.catalog, line?.subject?.face);
  if (!line || !info) return null;
  const figure = h(
    "figure",
    { class: "last-played", "data-state": JSON.stringify(line) },
    renderCard(viewer.catalog.game, info),
    h("figcaption", {}, line.text),
  );
  return withZoom(figure, viewer.catalog, info);
}
