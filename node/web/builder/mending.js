// A list that was not read whole: its text, and a way to mend each line.

import { upload } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt, button } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { confirmed } from "../shell/overlay.js";
import { counted } from "../shell/words.js";
import { listOf } from "./draft.js";
import { mended } from "./suggestion.js";

/** @import { CardSet, Reading, Unread } from "../shell/node.js" */
/** @import { Draft } from "./draft.js" */

/**
 * Stands for the faults of a text that has been edited, until the node has read it.
 * @type {Unread[]}
 */
const UNCHECKED = [{ line: null, why: "the list has not been read yet", suggestion: null }];

/**
 * @param {CardSet} set
 * @param {File | string} list
 * @returns {Promise<Reading>}
 */
export function readList(set, list) {
  return upload(`sets/${set.id}/read`, new Blob([list]), about.limits.list);
}

/** @param {Unread} unread */
function describeUnread({ line, why }) {
  return line === null ? why : `Line ${line}: ${why}`;
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {AbortSignal} leaving
 */
export function renderMending(set, draft, leaving) {
  /** @type {HTMLTextAreaElement} */
  const editor = h("textarea", {
    class: "input code",
    rows: 8,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "Your list, as text",
    oninput: () => attempt(() => rewrite(editor.value)),
  });
  const lines = h("div", { class: "notice bad" });
  const element = h("section", { class: "mending", "aria-label": "Your list" }, lines, editor);
  /** @type {Unread[] | null} */
  let shown = null;

  /** @param {string} text */
  async function rewrite(text) {
    const { unread } = draft.state;
    draft.change({ text, unread: unread.length > 0 ? unread : UNCHECKED });
    const reading = await readList(set, text);
    if (draft.state.text !== text) return;
    draft.change({ ...listOf(reading), text, unsaved: draft.state.unsaved });
  }

  /** @param {number} line */
  function goTo(line) {
    const all = editor.value.split("\n");
    const end = all.slice(0, line).join("\n").length;
    editor.focus();
    editor.setSelectionRange(end - (all[line - 1] ?? "").length, end);
    editor.scrollTop = ((line - 3) / all.length) * editor.scrollHeight;
  }

  async function leaveOut() {
    const gone = draft.state.unread.map(describeUnread).join("\n");
    if (!(await confirmed("Leave these out of the deck?", gone, "Leave them out"))) return;
    draft.change({ text: null, unread: [] });
  }

  /** @param {Unread} unread */
  function renderUnread(unread) {
    const { line, suggestion } = unread;
    const accept = () => rewrite(mended(editor.value, unread) ?? editor.value);
    return h(
      "li",
      {},
      h("p", {}, describeUnread(unread)),
      mended(editor.value, unread) !== null &&
        button(`Use “${suggestion?.meant}”`, accept, "small primary"),
      line !== null &&
        button("Edit", () => goTo(line), "small", { "aria-label": `Edit line ${line}` }),
    );
  }

  draft.follow(() => {
    const { text, unread } = draft.state;
    element.hidden = text === null;
    if (editor.value !== text) editor.value = text ?? "";
    if (unread === shown || unread === UNCHECKED) return;
    shown = unread;
    lines.hidden = unread.length === 0;
    fill(
      lines,
      h(
        "div",
        { class: "side-by-side" },
        h("b", {}, `${counted(unread.length, "thing")} to mend`),
        button("Leave out…", leaveOut, "small"),
      ),
      h("ul", { class: "plain-list" }, unread.map(renderUnread)),
    );
  }, leaving);

  // A reload may have come between an edit and its reading.
  const { text, unsaved } = draft.state;
  if (text !== null && unsaved) attempt(() => rewrite(text));
  return element;
}
