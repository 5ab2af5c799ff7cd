// The buttons that answer a question, in the bar or on a sheet.
import { h } from "../../shell/dom.js";

/** @import { Draft } from "./draft.js" */
/** @import { Move } from "./moves.js" */

/** The key that presses each verb's button. @type {Record<string, string>} */
const SHORTCUTS = { battle: "B", pass: "P", done: "D", yes: "Y", no: "N" };
const PROMINENT = ["pass", "yes", "play", "keep"];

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
      style: { "--letters": label.length },
      title,
      "aria-label": verb === "assign" && title,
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
  // With nothing picked, "done" declines.
  const confirms = verb === "done" && !!draft.prompt?.picks?.chosen.length;
  const look = move.confirm ? "costly" : (confirms || PROMINENT.includes(verb)) && "primary";
  const label = verb === "assign" ? String(number) : move.label;
  const options = { verb, look, shortcut: SHORTCUTS[verb], title: move.label };
  const button = answerButton(label, () => draft.make(move), options);
  button.dataset.choice = String(move.index);
  return button;
}

/**
 * For a sheet, while a half-built play can be taken back.
 * @param {Draft} draft
 */
export function cancelButton(draft) {
  const title = "Take back the whole play";
  const button = answerButton("Cancel", () => draft.cancel(), { verb: "cancel", title });
  return draft.prompt?.can_cancel && button;
}
