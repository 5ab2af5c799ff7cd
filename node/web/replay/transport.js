// The scrubber, its buttons and their keys.

import { fill, h, svg } from "../shell/dom.js";
import { renderChart, renderScores } from "./chart.js";
import { isEventful, turnName, turnStarts } from "./timeline.js";

/** @import { Verdict } from "../match/types.js" */
/** @import { GameId } from "../shell/types.js" */
/** @import { Step } from "./timeline.js" */

const PLAY_MS = 900;
const PLAY = "M6 3l15 9-15 9Z";
const PAUSE = "M5 3h5v18H5Zm9 0h5v18h-5Z";
const STEP = "M9 4l8 8-8 8-2.5-2.5L12 12 6.5 6.5Z";
const TURN = "M2 5l10 7-10 7Zm10 0 10 7-10 7Z";
const END = "M4 5l11 7-11 7Zm12 0h3v14h-3Z";

/**
 * @param {string} shape
 * @param {boolean} [isBackward]
 */
function renderSign(shape, isBackward) {
  const path = svg("path", { d: shape, transform: isBackward && "rotate(180 12 12)" });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/**
 * @param {GameId} game
 * @param {Step[]} steps
 * @param {Verdict} verdict
 * @param {(event: number) => void} seek
 * @param {AbortSignal} leaving
 */
export function mountTransport(game, steps, { names, offence }, seek, leaving) {
  const last = steps.length - 1;
  const turns = turnStarts(steps);
  let at = 0;
  let playing = 0;

  function pause() {
    clearInterval(playing);
    playing = 0;
    fill(play, renderSign(PLAY));
    play.ariaLabel = "Play";
  }

  function advance() {
    const next = steps.findIndex((step, event) => event > at && isEventful(step));
    seek(next < 0 ? last : next);
    if (at === last) pause();
  }

  function toggle() {
    if (playing) return pause();
    if (at === last) seek(0);
    playing = setInterval(advance, PLAY_MS);
    fill(play, renderSign(PAUSE));
    play.ariaLabel = "Pause";
    advance();
  }

  /** @param {number} event */
  function jump(event) {
    pause();
    seek(Math.max(0, Math.min(event, last)));
  }

  /** @type {[key: string, label: string, shape: string, to: () => number][]} */
  const moves = [
    ["Home", "Start", END, () => 0],
    ["PageUp", "Previous turn", TURN, () => turns.findLast((start) => start < at) ?? 0],
    ["ArrowLeft", "Previous event", STEP, () => at - 1],
    ["ArrowRight", "Next event", STEP, () => at + 1],
    ["PageDown", "Next turn", TURN, () => turns.find((start) => start > at) ?? last],
    ["End", "End", END, () => last],
  ];
  const buttons = moves.map(([key, label, shape, to], place) => {
    const words = { "aria-label": label, title: `${label} (${key})` };
    const sign = renderSign(shape, place < moves.length / 2);
    return h("button", { class: "button", ...words, onclick: () => jump(to()) }, sign);
  });
  const play = h("button", { class: "button primary", title: "Play (Space)", onclick: toggle });
  buttons.splice(moves.length / 2, 0, play);
  pause();

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const focused = document.activeElement;
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (isModified || focused?.closest("dialog")) return;
    const move = moves.find(([key]) => key === event.key);
    if (move) jump(move[3]());
    else if (event.key === " " && !focused?.matches("button, summary, select")) toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  // Captured, so that neither a list nor a card that has the focus takes these keys.
  addEventListener("keydown", onkeydown, { signal: leaving, capture: true });
  leaving.addEventListener("abort", pause);

  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    max: last,
    "aria-label": "Event",
    oninput: () => jump(scrubber.valueAsNumber),
  });
  const place = h("p", { class: "transport-place" });
  const scores = h("div", { class: "transport-scores" });
  return {
    element: h(
      "section",
      { class: "transport", "aria-label": "Playback" },
      h("div", {}, place, h("div", { class: "transport-buttons" }, buttons)),
      h("div", { class: "scrubber" }, renderChart(game, steps, offence), scrubber),
      scores,
    ),
    jump,

    /** @param {number} event */
    update(event) {
      at = event;
      const turn = turnName(steps[at], steps);
      scrubber.valueAsNumber = at;
      scrubber.ariaValueText = `Event ${at}, ${turn}`;
      fill(place, h("b", {}, turn), h("span", { class: "muted" }, `Event ${at} of ${last}`));
      fill(scores, renderScores(game, steps[at], names));
    },
  };
}
