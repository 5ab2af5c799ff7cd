// A few words in the side column, with the steps that they call for.
import { h } from "../../shell/dom.js";
import { button } from "../../shell/forms.js";
import { sentences } from "../names.js";

/** @typedef {[label: string, work: () => unknown, look?: string]} Step */

/**
 * @param {"" | "good" | "warn" | "bad"} tone
 * @param {string} text
 * @param {...(Step | false)} steps
 */
export function tonedNotice(tone, text, ...steps) {
  const buttons = steps.flatMap((step) =>
    step ? button(step[0], step[1], `small ${step[2] ?? ""}`) : [],
  );
  const role = tone === "bad" ? "alert" : "status";
  return h(
    "div",
    { class: ["notice", tone], role, "data-state": text + buttons.length },
    sentences(text),
    buttons.length > 0 && h("div", { class: "notice-steps" }, buttons),
  );
}

/**
 * @param {string} text
 * @param {...Step} steps
 */
export function notice(text, ...steps) {
  return tonedNotice("warn", text, ...steps);
}
