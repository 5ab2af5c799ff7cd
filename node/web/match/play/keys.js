// Shortcuts, and keeping the focus somewhere useful for someone who plays by keyboard.
import { focusFirst } from "./focus.js";

/** @import { Draft } from "./draft.js" */

const TARGET = '[data-mark="target"]';
const CANCEL = '.bar [data-verb="cancel"]';
/** What Enter may press unseen: nothing that gives up a card, a zone or the turn. */
const ANSWER = '.bar button:not(.costly, .end-turn, [data-verb="cancel"], [data-verb="pass-turn"])';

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
    document.activeElement?.closest("input[type=text], .input:not(select)");

  /** @param {KeyboardEvent} event */
  function press(event) {
    byKeyboard = true;
    if (isElsewhere() || event.repeat || event.altKey) return;
    let shortcut = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (event.ctrlKey || event.metaKey) {
      if (shortcut !== "Z" || event.shiftKey) return;
      // The browser would undo some typing in the chat.
      event.preventDefault();
      shortcut = "Control+Z";
    }
    // A list would take a letter as the start of one of its options.
    if (/^[A-Z]$/.test(shortcut) && event.target instanceof HTMLSelectElement)
      event.preventDefault();
    const button = screen.querySelector(
      `[aria-keyshortcuts="${CSS.escape(shortcut)}"]:not([hidden])`,
    );
    if (button instanceof HTMLElement) button.click();
    else if (/^(Arrow|Enter)/.test(event.key) && document.activeElement === document.body) {
      event.preventDefault();
      focusNextStep();
    }
  }

  function focusNextStep() {
    if (draft.proposed) focusFirst(screen, ANSWER, CANCEL);
    else if (draft.held) {
      const places = draft
        .movesFrom(draft.held)
        .flatMap(({ to, confirm }) =>
          to && confirm !== "unless-dragged" ? `[data-key="${CSS.escape(to)}"]` : [],
        );
      focusFirst(screen, ANSWER, ...places, '[data-mark="held"]');
    } else
      focusFirst(
        screen,
        ".sheet button",
        TARGET,
        '[data-mark="ready"]',
        ".hand.near [data-mark]",
        ANSWER,
        ".piece",
      );
  }

  addEventListener("keydown", press, { ...options, capture: true });
  addEventListener("pointerdown", () => (byKeyboard = false), options);

  return {
    /** After each step of a play, moves the focus to where the next one starts. */
    guideFocus() {
      const step = JSON.stringify([draft.prompt?.id, draft.held, draft.proposed, draft.busy]);
      const isLost = document.activeElement === document.body;
      const isNew = step !== guided;
      guided = step;
      const isWanted = draft.prompt ? !draft.busy : screen.querySelector(".sheet");
      if (byKeyboard && isWanted && (isNew || isLost) && !isElsewhere()) focusNextStep();
    },
    destroy: () => listening.abort(),
  };
}
