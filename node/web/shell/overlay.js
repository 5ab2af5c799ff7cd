// Dialogs and passing messages.

import { h } from "./dom.js";
import { ignoreSecondTap } from "./repeat.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 5000;

/**
 * Opens a modal dialog, which Escape closes. It leaves the page when it is closed.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = h(
    "button",
    { class: "button quiet small", "aria-label": "Close", onclick: () => dialog.close() },
    "✕",
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    ...content,
  );
  ignoreSecondTap(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} verb The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, verb) {
  const dialog = openDialog(
    title,
    h("p", { class: "question" }, text),
    h(
      "form",
      { class: "actions", method: "dialog" },
      h("button", { class: "button", autofocus: true }, "Cancel"),
      h("button", { class: "button danger", value: "yes" }, verb),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Shows a message for a few seconds.
 * @param {string} text
 * @param {"good" | "warn" | "bad"} [tone]
 */
export function toast(text, tone) {
  const message = h("div", { class: ["notice", tone] }, text);
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  toasts.append(message);
  // Showing it again lifts it above any dialog that has opened since.
  toasts.hidePopover();
  toasts.showPopover();
  setTimeout(() => message.remove(), TOAST_MS);
}

/**
 * What went wrong, in words.
 * @param {unknown} error
 */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
