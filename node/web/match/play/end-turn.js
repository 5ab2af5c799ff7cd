// The button that ends a turn. It has a place of its own in the bar, where no other answer ever
// appears, so that one click too many on another button cannot reach it.
import { h } from "../../shell/dom.js";
import { confirmed } from "../../shell/overlay.js";
import { answerButton } from "./button.js";

/** @import { Layout } from "../board/types.js" */
/** @import { Draft } from "./draft.js" */

const LABEL = "End turn";

/**
 * @param {Draft} draft
 * @param {Layout} layout
 */
export function endTurnButton(draft, layout) {
  const { prompt } = draft;
  const move = draft.moves.find(({ choice }) => choice.verb === "end-turn");
  if (!prompt || !move)
    return h("button", { class: "button end-turn", disabled: true }, h("span", {}, LABEL));
  const end = async () => {
    const undone = layout.leftUndone(prompt.choices).join(" ");
    if (undone && !(await confirmed("End your turn?", undone, LABEL))) return;
    if (draft.prompt?.id === prompt.id) draft.make(move);
  };
  return answerButton(LABEL, end, { verb: "end-turn", shortcut: "E", look: "end-turn" });
}
