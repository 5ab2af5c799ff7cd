// The chat, with its half-typed line.
import { fill, h } from "../../shell/dom.js";
import { createKeeper } from "../keeper.js";
import { colourOf, scroller } from "./journal.js";

/** @import { Ask, Send, Snapshot } from "../types.js" */

const MOST_CHARACTERS = 500;

/**
 * @param {Ask} ask
 * @param {Send} send
 */
export function createChat(ask, send) {
  const messages = h("div");
  const keeper = createKeeper(send, () => ({ type: "typing", text: input.value }));
  /** @type {HTMLInputElement} */
  const input = h("input", {
    class: "input",
    "aria-label": "Chat message",
    maxlength: MOST_CHARACTERS,
    autocomplete: "off",
    oninput: keeper.noteChange,
  });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || input.readOnly) return;
    input.value = "";
    keeper.noteChange();
    if (await ask({ type: "chat", text })) return;
    input.value ||= text;
    keeper.noteChange();
  }
  const element = h(
    "form",
    { class: "chat", onsubmit },
    scroller("messages", "Chat", messages),
    input,
  );
  let shown = "";
  return {
    element,

    /** @param {Snapshot} snapshot */
    update({ chat, names, you, talk, terms }) {
      element.hidden = you === null || Boolean(terms.tournament);
      input.readOnly = !talk.is_open;
      input.placeholder = talk.is_open ? "Say something…" : "The chat is closed.";
      if (keeper.isStored() && input.value !== talk.typed) input.value = talk.typed;
      if (shown === (shown = JSON.stringify(chat))) return;
      const lines = chat.map(({ seat, text }) =>
        h("p", { class: colourOf(seat, you) }, h("bdi", {}, names[seat]), " ", text),
      );
      fill(messages, lines);
    },
  };
}
