// The strip above the hand: what is being asked, and the answers that are not cards.
import { h } from "../../shell/dom.js";
import { whyNotIn } from "./moves.js";

/** @import { Ask, Snapshot } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Move } from "./moves.js" */

/** The key that presses each verb's button. @type {Record<string, string>} */
const SHORTCUTS = { "end-turn": "E", battle: "B", pass: "P", done: "D", yes: "Y", no: "N" };
const PROMINENT = ["end-turn", "pass", "done", "yes", "play", "keep"];
/** More characters than this need a third line, which only smaller type fits. */
const LONG_TEXT = 140;

/**
 * A button that takes no notice of the second half of a double click, which would otherwise
 * answer the next question too.
 * @param {string} label
 * @param {() => void} act
 * @param {{ verb?: string, shortcut?: string, look?: string | false, title?: string }} [options]
 */
export function answerButton(label, act, { verb, shortcut, look, title = label } = {}) {
  return h(
    "button",
    {
      class: ["button", look],
      title,
      "data-verb": verb,
      "aria-keyshortcuts": shortcut,
      onclick: (event) => event.detail > 1 || act(),
    },
    h("span", {}, label),
    shortcut && h("kbd", { "aria-hidden": "true" }, shortcut === "Escape" ? "Esc" : shortcut),
  );
}

/**
 * @param {Draft} draft
 * @param {Move} move
 */
export function moveButton(draft, move) {
  const { verb, number } = move.choice;
  const look = PROMINENT.includes(verb) && "primary";
  const label = verb === "assign" ? String(number) : move.label;
  const options = { verb, look, shortcut: SHORTCUTS[verb], title: move.label };
  return answerButton(label, () => draft.make(move), options);
}

/**
 * What can be done with the held card: a button for each thing that needs no more said, and a
 * hint for those that need a place.
 * @param {Draft} draft
 * @param {string} key
 */
function heldCard(draft, key) {
  if (draft.rivals) return { text: "Which way?", buttons: draft.rivals };
  const moves = draft.movesFrom(key);
  const isAlone = (/** @type {Move} */ move) =>
    !move.to || moves.filter(({ choice }) => choice.verb === move.choice.verb).length === 1;
  const hints = moves.filter((move) => !isAlone(move)).map(({ hint }) => hint ?? "Choose where.");
  const warning = whyNotIn(draft.prompt, key);
  const text = [...new Set(hints)].join(" ") || (warning ? "" : "Choose what to do with it.");
  return { text, warning, buttons: moves.filter(isAlone) };
}

/** @param {Snapshot} snapshot */
function idleText({ stage, waiting, you, names, link }) {
  if (stage === "stopped") return "This node has left the match.";
  if (stage === "over" || stage === "auditing") return "The match is over.";
  if (link === "down") return "Reconnecting…";
  if (!waiting || waiting.seat === you) return "Dealing…";
  return `Waiting for ${names[waiting.seat]}…`;
}

/**
 * @param {Snapshot} snapshot
 * @param {Draft} draft
 * @param {Ask} ask
 * @param {boolean} onSheet Whether a sheet shows the answers instead.
 */
export function renderBar(snapshot, draft, ask, onSheet) {
  const { prompt, held } = draft;
  if (!prompt) return [h("p", { class: "bar-text muted" }, idleText(snapshot))];
  const loose = onSheet ? [] : draft.moves.filter((move) => !move.from);
  const { text, warning, buttons } = held
    ? heldCard(draft, held)
    : { text: prompt.question.text, warning: undefined, buttons: loose };
  const canPassOn = !held && ["quiet", "response"].includes(prompt.reason);
  const passOn = () => ask({ type: "orders", orders: { ...snapshot.orders, this_turn: true } });
  const passOnTitle =
    "Pass for the rest of this turn, whatever you hold. An attack still stops for you.";
  return [
    h("b", { class: "bar-flag" }, "Your move"),
    h(
      "p",
      { class: text.length > LONG_TEXT ? "bar-text long" : "bar-text" },
      warning && h("span", { class: "bar-warning" }, warning),
      text,
    ),
    h(
      "div",
      { class: "bar-buttons" },
      canPassOn &&
        answerButton("Pass this turn", passOn, {
          verb: "pass-turn",
          shortcut: "T",
          title: passOnTitle,
        }),
      buttons.map((move) => moveButton(draft, move)),
      (held || prompt.can_cancel) &&
        answerButton("Cancel", () => draft.cancel(), { verb: "cancel", shortcut: "Escape" }),
    ),
  ];
}
