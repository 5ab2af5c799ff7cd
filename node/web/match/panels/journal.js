// The history and the chat.
import { withMentions } from "../../card/mentions.js";
import { fill, h } from "../../shell/dom.js";

/** @import { Catalog, Seat, Told } from "../../shell/types.js" */
/** @import { Ask, Snapshot } from "../types.js" */

const MOST_LINES = 1000;
const MOST_CHAT_CHARACTERS = 500;

/**
 * Keeps a scrolling list at its end, unless the reader has scrolled back: the list is the only
 * child of a reversed column, which browsers anchor at the bottom.
 * @param {string} name
 * @param {string} label
 * @param {...HTMLElement} lists
 */
function scroller(name, label, ...lists) {
  const props = { role: "log", "aria-label": label, tabindex: 0 };
  return h("div", { class: ["scroller", name], ...props }, h("div", {}, lists));
}

/**
 * @param {Seat | null} seat
 * @param {Seat | null} you
 */
function colourOf(seat, you) {
  return seat !== null && (seat === (you ?? 0) ? "near" : "far");
}

/**
 * A line's text, in which the name of a card enlarges it.
 * @param {Catalog} catalog
 * @param {Told} line
 */
export function withCards(catalog, { text, subject, target, cause }) {
  return withMentions(catalog, text, [subject, target, cause]);
}

/**
 * @param {Catalog} catalog
 * @param {Told & { turn?: number }} line
 * @param {Seat | null} you
 */
function renderLine(catalog, line, you) {
  const { kind, seat, turn } = line;
  const number = kind === "turn" && h("small", {}, turn);
  return h("p", { class: [`told-${kind}`, colourOf(seat, you)] }, number, withCards(catalog, line));
}

/** @param {Catalog} catalog */
export function createHistory(catalog) {
  const signed = h("div");
  const drafted = h("div", { class: "drafted" });
  let next = 0;
  return {
    element: scroller("history", "History", signed, drafted),

    /** @param {Snapshot} snapshot */
    update({ history, draft, you }) {
      const fresh = history.filter(({ index }) => index >= next);
      next = (history.at(-1)?.index ?? -1) + 1;
      const told = fresh.filter(({ kind }) => kind !== "phase");
      signed.append(...told.map((line) => renderLine(catalog, line, you)));
      while (signed.childElementCount > MOST_LINES) signed.firstElementChild?.remove();
      fill(
        drafted,
        draft.map((line) => renderLine(catalog, line, you)),
      );
    },
  };
}

/** @param {Ask} ask */
export function createChat(ask) {
  const messages = h("div");
  const input = h("input", {
    class: "input",
    placeholder: "Say something…",
    "aria-label": "Chat message",
    maxlength: MOST_CHAT_CHARACTERS,
    autocomplete: "off",
  });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text && !(await ask({ type: "chat", text }))) input.value ||= text;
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
    update({ chat, names, you }) {
      element.hidden = you === null;
      if (shown === (shown = JSON.stringify(chat))) return;
      const lines = chat.map(({ seat, text }) =>
        h("p", { class: colourOf(seat, you) }, h("bdi", {}, names[seat]), " ", text),
      );
      fill(messages, lines);
    },
  };
}
