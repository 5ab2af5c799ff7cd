// The coach of a guided game. Its strip has a row of its own, so it never covers the board.
import { find } from "../match/board/arrows.js";
import { fill, h } from "../shell/dom.js";
import { instructionFor, movesAdvised, nextControl } from "./advice.js";
import { noteLearned } from "./lessons.js";
import { createPointer } from "./pointer.js";

/** @import { Draft } from "../match/play/draft.js" */
/** @import { Move } from "../match/play/moves.js" */
/** @import { Prompt, Snapshot } from "../match/types.js" */
/** @import { Advice } from "./advice.js" */

/**
 * @typedef {object} Coaching
 * @property {number} steps
 * @property {{
 *   number: number, notes: { says: string, about?: string }[], says: string, advice: Advice,
 * } | null} step
 */

/**
 * The prompt and the moves as the learner gets them: the coach's, and a reason for every other card.
 * @param {Prompt} prompt
 * @param {Move[]} moves
 * @param {Advice} advice
 * @returns {[Prompt, Move[]]}
 */
export function onlyAdvised(prompt, moves, advice) {
  const advised = movesAdvised(moves, advice);
  const isUsed = (/** @type {string} */ key) => advised.some(({ from }) => from === key);
  const others = moves.flatMap(({ from }) => (from ? [[from, "follow the coach’s ring"]] : []));
  const reasons = [...Object.entries(prompt.why_not), ...others].filter(([key]) => !isUsed(key));
  const choices = [prompt.choices[advice.choice]];
  return [{ ...prompt, choices, why_not: Object.fromEntries(reasons) }, advised];
}

/**
 * @param {HTMLElement} screen
 * @param {Draft} draft
 */
export function mountCoach(screen, draft) {
  const words = h("p", { class: "coach-words", "aria-live": "polite" });
  const count = h("small", {});
  const next = h("button", { class: "button primary", onclick: readOn }, "Next");
  const progress = h("progress", { "aria-label": "Steps taken" });
  const title = h("h2", {}, "Coach ", count);
  const strip = h(
    "section",
    { class: "coach", "aria-label": "Coach" },
    title,
    words,
    next,
    progress,
  );
  screen.before(strip);
  screen.classList.add("guided");
  const pointer = createPointer(screen);
  /** @type {Snapshot} */
  let snapshot;
  let reading = { step: 0, note: 0 };
  let said = "";

  /** @param {MouseEvent} event */
  function readOn({ detail }) {
    if (detail > 1) return;
    reading.note += 1;
    show();
  }

  /**
   * @param {string} text
   * @param {string} [instruction]
   */
  function say(text, instruction = "") {
    if (said !== text + instruction) fill(words, text, " ", h("b", {}, instruction));
    said = text + instruction;
  }

  function watchingWords() {
    const { stage, view, you, history } = snapshot;
    if (stage === "stopped") return "This guided game has stopped.";
    if (stage !== "playing") return "You have won. Well played!";
    if (snapshot.turn === 0) return "Setting up the game…";
    const latest = history.findLast(({ kind }) => kind !== "phase" && kind !== "turn");
    const whose = view.active === you ? "" : "Your rival’s turn: watch. ";
    return whose + (latest?.text ?? "");
  }

  function show() {
    const { steps, step } = /** @type {Coaching} */ (snapshot.coaching);
    if (step && step.number !== reading.step) reading = { step: step.number, note: 0 };
    // Whoever has picked up the right card needs no more introduction.
    if (step && draft.movesFrom(draft.held).length > 0) reading.note = step.notes.length;
    const note = step?.notes[reading.note];
    const control = step && !note ? nextControl(screen, draft, step.advice) : null;
    next.hidden = !note;
    count.textContent = reading.step ? `${reading.step} of ${steps}` : "";
    Object.assign(progress, { max: steps, value: reading.step });
    // A note about the board cannot be shown through a sheet.
    screen.classList.toggle("explaining", !!note);
    pointer.pointAt(note ? find(screen, note.about) : control, !note);
    if (!step) say(watchingWords());
    else if (note) say(note.says);
    else if (!draft.busy) say(step.says, control ? `${instructionFor(control)}.` : "");
  }

  // Lifting a sheet changes what to click, and nothing tells of that but its click.
  screen.addEventListener("click", show);
  return {
    /** @param {Snapshot} newest */
    show(newest) {
      snapshot = newest;
      if (snapshot.stage === "over") noteLearned(snapshot.game);
      show();
    },
  };
}
