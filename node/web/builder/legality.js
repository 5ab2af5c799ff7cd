// The node's word on whether the draft is legal, kept up to date.

import { fill, h } from "../shell/dom.js";
import { attempt, button } from "../shell/forms.js";
import { counted } from "../shell/words.js";
import { check } from "./transfer.js";

/** @import { CardSet } from "../shell/node.js" */
/** @import { Draft } from "./draft.js" */

/** @param {string[]} lines */
function renderLines(lines) {
  return h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * @param {CardSet} set
 * @param {Draft} draft
 * @param {AbortSignal} leaving
 */
export function renderLegality(set, draft, leaving) {
  const element = h("div", {
    class: "legality",
    role: "status",
    "aria-label": "Legality",
    tabindex: 0,
  });
  async function update() {
    const { state } = draft;
    const problems =
      state.unread.length > 0
        ? ["some of your list cannot be read"]
        : (await check(set, draft)).problems;
    if (state !== draft.state) return;
    const dismiss = () => draft.change({ notes: [], unsaved: state.unsaved });
    fill(
      element,
      problems.length === 0
        ? h("p", { class: "notice good" }, h("b", {}, "✓ Legal to play"))
        : h("div", { class: "notice warn" }, h("b", {}, "⚠ Not legal yet"), renderLines(problems)),
      state.notes.length > 0 &&
        h(
          "div",
          { class: "notice" },
          h(
            "div",
            { class: "side-by-side" },
            h("b", {}, `Check how your list was read: ${counted(state.notes.length, "note")}`),
            button("Dismiss", dismiss, "small"),
          ),
          renderLines(state.notes),
        ),
    );
  }
  draft.follow(() => attempt(update), leaving);
  return element;
}
