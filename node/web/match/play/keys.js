// Shortcuts, and keeping the focus somewhere useful for someone who plays by keyboard.
import { focusFirst } from "./focus.js";

/** @import { Draft } from "./draft.js" */

const TARGET = '[data-mark="target"]';
const ANSWER = '.bar button:not([data-verb="cancel"])';

/**
 * @param {HTMLElement} screen
 * @param {Draft} draft
 */
export function listenToKeys(screen, draft) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let byKeyboard = false;
  let guided = "";

  const isElsewhere = () =>
    document.querySelector("dialog[open]") ||
    document.activeElement?.closest("input[type=text], .input");

  /** @param {KeyboardEvent} event */
  function press(event) {
    byKeyboard = true;
    if (isElsewhere() || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const button = screen.querySelector(`[aria-keyshortcuts="${CSS.escape(shortcut)}"]`);
    if (button instanceof HTMLElement) button.click();
    else if (event.key.startsWith("Arrow") && document.activeElement === document.body) {
      focusFirst(screen, ".hand.near .piece", ".piece");
    }
  }
  addEventListener("keydown", press, { ...options, capture: true });
  addEventListener("pointerdown", () => (byKeyboard = false), options);

  return {
    /** After each step of a play, moves the focus to where the next one starts. */
    guideFocus() {
      const step = JSON.stringify([draft.prompt?.id, draft.held, !!draft.rivals, draft.busy]);
      const isLost = document.activeElement === document.body;
      const isNew = step !== guided;
      guided = step;
      if (!byKeyboard || draft.busy || isElsewhere() || !(isNew || isLost)) return;
      if (draft.held) focusFirst(screen, ANSWER, TARGET, '[data-mark="held"]');
      else
        focusFirst(
          screen,
          ".sheet button",
          TARGET,
          '[data-mark="ready"]',
          '[data-mark="spare"]',
          ANSWER,
        );
    },
    destroy: () => listening.abort(),
  };
}
