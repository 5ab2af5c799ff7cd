// The buttons that answer a question, in the bar or on a sheet.
import { h } from "../../shell/dom.js";
import { confirmed } from "../../shell/overlay.js";
import { isRepeat } from "../../shell/repeat.js";

/** @import { Draft } from "./draft.js" */
/** @import { Move } from "./moves.js" */

/** The key that presses each verb's button. @type {Record<string, string>} */
const SHORTCUTS = { battle: "B", pass: "P", done: "D", yes: "Y", no: "N" };
const PROMINENT = ["pass", "yes", "play", "keep"];
/** A press this soon after another in the same place may have been meant for the last question. */
const UNREAD_MS = 1200;

/**
 * A button that takes no notice of the second half of a double click, which would otherwise
 * answer the next question too.
 * @param {string} label
 * @param {(click: MouseEvent) => unknown} act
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
      onclick: (event) => event.detail > 1 || act(event),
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
  const { prompt } = draft;
  /** @param {MouseEvent} click */
  async function act(click) {
    const isDoubtful =
      verb === "done" && !confirms && draft.moves.length > 1 && isRepeat(click, UNREAD_MS);
    if (isDoubtful && !(await confirmed(`${label}?`, prompt?.question.text ?? "", label))) return;
    if (draft.prompt?.id === prompt?.id) draft.make(move);
  }
  const button = answerButton(label, act, options);
  button.dataset.choice = String(move.index);
  return button;
}

/**
 * For a sheet, while a half-built play can be dropped.
 * @param {Draft} draft
 */
export function cancelButton(draft) {
  const title = "Drop the whole play";
  const button = answerButton("Cancel", () => draft.cancel(), { verb: "cancel", title });
  return draft.prompt?.can_cancel && button;
}
