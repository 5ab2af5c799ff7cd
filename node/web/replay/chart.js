// Each player's score over the whole match. It lies under the scrubber.

import { h, svg } from "../shell/dom.js";
import { turnStarts } from "./timeline.js";

/** @import { GameId } from "../shell/types.js" */
/** @import { Step } from "./timeline.js" */

/** @type {Record<GameId, string>} */
const SCORES = { astra: "Victory points", legions: "Bases destroyed" };
/** The least share of the chart's width between two turns' numbers. */
const LABEL_GAP = 0.04;
/** So that a single point does not look like a win. */
const LOWEST_TOP = 3;

/**
 * @param {GameId} game
 * @param {Step[]} steps
 * @param {number | null} offence
 */
export function renderChart(game, steps, offence) {
  const width = Math.max(1, steps.length - 1);
  const top = steps.reduce((most, { scores }) => Math.max(most, ...scores), LOWEST_TOP);
  const left = (/** @type {number} */ at) => ({ left: `${(100 * at) / width}%` });

  /** @param {number} seat */
  function renderLine(seat) {
    const rises = steps.map(({ scores }, at) =>
      scores[seat] === steps[at - 1]?.scores[seat] ? "" : `H${at}V${top - scores[seat]}`,
    );
    return svg("path", { class: `seat-${seat}`, d: `M0 ${top}${rises.join("")}H${width}` });
  }

  let labelled = -Infinity;
  const marks = turnStarts(steps).map((at) => {
    const { game, turn } = steps[at];
    const hasRoom = Math.min(at - labelled, width - at) > LABEL_GAP * width;
    if (turn && hasRoom) labelled = at;
    const label = turn ? hasRoom && turn : game > 1 && `Game ${game}`;
    return h(
      "span",
      { class: turn ? label && "chart-turn" : "chart-game", style: left(at) },
      label,
    );
  });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": `${SCORES[game]} over time, from 0 to ${top}` },
    marks,
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${top}`, preserveAspectRatio: "none" },
      [0, 1].map(renderLine),
    ),
    offence !== null && h("span", { class: "chart-offence", style: left(offence) }, "✕"),
  );
}

/**
 * The chart's key, with the scores at one step.
 * @param {GameId} game
 * @param {Step} step
 * @param {string[]} names
 */
export function renderScores(game, { scores }, names) {
  const renderSeat = (/** @type {number} */ seat) =>
    h(
      "p",
      {},
      svg(
        "svg",
        { viewBox: "0 0 20 4", "aria-hidden": true },
        svg("path", { class: `seat-${seat}`, d: "M0 2H20" }),
      ),
      h("bdi", {}, names[seat]),
      h("b", {}, scores[seat]),
    );
  return [h("p", { class: "muted" }, SCORES[game]), ...[0, 1].map(renderSeat)];
}
