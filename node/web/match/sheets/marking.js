// Picks of several cards. The player marks and unmarks them freely, and one button sends them all.
import { fill, h } from "../../shell/dom.js";
import { answerButton, cancelButton, moveButton } from "../play/button.js";
import { pickFace } from "../play/moves.js";
import { sheetCard, spread } from "./exhibits.js";
import { sheet } from "./sheet.js";

/** @import { FollowUp } from "../play/moves.js" */
/** @import { Picks } from "../types.js" */
/** @import { Asking } from "./exhibits.js" */

/**
 * @template {{ key: string, face: number | null }} Card
 * @param {Asking} asking
 * @param {Card[]} cards
 * @param {{ fate: string, most: number, changed: (marked: Card[]) => void }} options
 *   `fate` is the caption of a marked card.
 */
function markable(asking, cards, { fate, most, changed }) {
  /** @type {Set<Card>} */
  const marked = new Set();
  const buttons = cards.map((card) => {
    function onclick() {
      if (!marked.delete(card) && marked.size < most) marked.add(card);
      update();
    }
    const caption = h("span", { class: "pick" });
    return { card, caption, button: sheetCard(asking, card, { onclick }, caption) };
  });
  function update() {
    for (const { card, caption, button } of buttons) {
      button.ariaPressed = String(marked.has(card));
      button.ariaDisabled = String(!marked.has(card) && marked.size >= most);
      caption.textContent = marked.has(card) ? `✓ ${fate}` : "Mark";
    }
    changed([...marked]);
  }
  update();
  return buttons.map(({ button }) => button);
}

/** @param {Asking} asking */
export function partialMulligan(asking) {
  const { draft, hand, prompt } = asking;
  const actions = h("div", { class: "actions" });
  const held = hand.map(({ key, info }) => ({ key, face: info.face }));
  const cards = markable(asking, held, {
    fate: "Goes back",
    most: held.length,
    changed(marked) {
      const move = draft.moves.find(({ choice }) =>
        marked.length ? choice.number === marked.length : choice.verb === "keep",
      );
      const next = marked.map(({ face }) => pickFace("put-back", face));
      fill(actions, move && moveButton(draft, { ...move, next }));
    },
  });
  const hint = h("p", {}, prompt.question.text, " Mark the cards that you want to replace.");
  return sheet("mulligan", "Your opening hand", hint, spread(asking, cards), actions);
}

/**
 * Picks `key`, or with none stops picking, but only in the question that has `count` picks so far.
 * The rules move on by themselves after the last possible pick, perhaps to another such question.
 * @param {number} count
 * @param {string} [key]
 * @returns {FollowUp}
 */
function goOnPicking(count, key) {
  return ({ picks, choices }) =>
    picks?.chosen.length === count
      ? choices.findIndex(({ verb, subject }) => (key ? subject?.key === key : verb === "done"))
      : -1;
}

/**
 * @param {Asking} asking
 * @param {Picks} picks
 * @param {string} title
 */
export function severalPicks(asking, { deed, chosen, most }, title) {
  const { draft, prompt } = asking;
  const done = draft.moves.find(({ choice }) => choice.verb === "done");
  const tally = h("b", { class: "tally", role: "status" });
  const actions = h("div", { class: "actions" });
  const offered = draft.moves.flatMap((move) =>
    move.choice.subject ? { ...move.choice.subject, move } : [],
  );

  /** @param {typeof offered} marked */
  function confirmation([first, ...rest]) {
    const count = chosen.length + (first ? 1 + rest.length : 0);
    if (!first && done) return moveButton(draft, done);
    if (!done && count < most)
      return h("button", { class: "button", disabled: true }, `Mark ${most - count} more`);
    const next = [...rest, undefined].map((card, index) =>
      goOnPicking(chosen.length + 1 + index, card?.key),
    );
    const label = `${deed} ${count === 1 ? "this one" : `these ${count}`}`;
    return answerButton(label, () => draft.make(first.move, next), {
      verb: "pick-marked",
      look: "primary",
    });
  }

  const cards = markable(asking, offered, {
    fate: deed,
    most: most - chosen.length,
    changed(marked) {
      const count = chosen.length + marked.length;
      tally.textContent = `${count} of ${done ? "up to " : ""}${most} marked`;
      fill(actions, confirmation(marked), cancelButton(draft));
    },
  });
  const text = h("p", {}, prompt.gist ?? prompt.question.text, " ", tally);
  return sheet("choice", title, text, spread(asking, cards), actions);
}
