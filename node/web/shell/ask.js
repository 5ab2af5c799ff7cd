// Questions with more than a yes or a no for an answer.

import { h } from "./dom.js";
import { field } from "./forms.js";
import { causeOf, openDialog } from "./overlay.js";

/**
 * Gives the label of the button that was pressed, or nothing for Cancel.
 * @param {string} title
 * @param {string} text
 * @param {[label: string, look: string][]} choices
 * @returns {Promise<string>}
 */
export function askWhich(title, text, choices) {
  const dialog = openDialog(
    title,
    h("p", { class: "question" }, text),
    h(
      "form",
      { class: "actions", method: "dialog" },
      h("button", { class: "button", autofocus: true }, "Cancel"),
      choices.map(([label, look]) => h("button", { class: ["button", look], value: label }, label)),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}

/**
 * Asks for a new name until `rename` takes one, or the player gives up.
 * @param {string} present
 * @param {(name: string) => Promise<unknown>} rename
 */
export function askName(present, rename) {
  const name = h("input", { class: "input", value: present, autofocus: true });
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await rename(name.value.trim());
      dialog.close();
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
    }
  }
  const dialog = openDialog(
    `Rename “${present}”`,
    h(
      "form",
      { class: "column", onsubmit },
      field("New name", name),
      problem,
      h("div", { class: "actions" }, h("button", { class: "button primary" }, "Rename")),
    ),
  );
  name.select();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
