// Sheets for the questions that the board itself cannot show.
import { renderCard } from "../../card/card.js";
import { withZoom } from "../../card/zoom.js";
import { h } from "../../shell/dom.js";
import { infoOf } from "../board/piece.js";
import { answerButton, moveButton } from "../play/button.js";
import { pickFace } from "../play/moves.js";
import { sheet } from "./sheet.js";

/** @import { Child, Props } from "../../shell/dom.js" */
/** @import { Catalog } from "../../shell/types.js" */
/** @import { HandCard } from "../board/types.js" */
/** @import { Draft } from "../play/draft.js" */
/** @import { Prompt } from "../types.js" */

/**
 * @typedef {object} Asking
 * @property {Catalog} catalog
 * @property {Prompt} prompt
 * @property {Draft} draft
 * @property {HandCard[]} hand
 * @property {(key: string) => boolean} isOnBoard
 */

/**
 * @param {Catalog} catalog
 * @param {number | null | undefined} face
 * @param {Props} props With `onclick`, the card is a button.
 * @param {Child} [caption]
 */
function sheetCard(catalog, face, props, caption) {
  const info = infoOf(catalog, face);
  const card = h(
    props.onclick ? "button" : "div",
    { class: "sheet-card", tabindex: 0, ...props },
    renderCard(catalog.game, info),
    caption && h("span", {}, caption),
  );
  return info ? withZoom(card, catalog, info) : card;
}

/** @param {Child} cards */
const spread = (cards) => h("div", { class: "card-spread" }, cards);

/** @param {Asking} asking */
function looseButtons({ draft, prompt }) {
  const loose = draft.moves.filter(({ from, choice }) => !from && choice.verb !== "trigger");
  return h(
    "div",
    { class: "actions" },
    loose.map((move) => moveButton(draft, move)),
    prompt.can_cancel && answerButton("Cancel", () => draft.cancel(), { verb: "cancel" }),
  );
}

/**
 * A mulligan of any number of cards: the player marks them, and the picks follow by themselves.
 * @param {Asking} asking
 */
function partialMulligan({ catalog, draft, hand, prompt }) {
  /** @type {Set<HandCard>} */
  const marked = new Set();
  const actions = h("div", { class: "actions" });
  function offer() {
    const move = draft.moves.find(({ choice }) =>
      marked.size ? choice.number === marked.size : choice.verb === "keep",
    );
    const next = [...marked].map(({ info }) => pickFace("put-back", info.face));
    actions.replaceChildren(move ? moveButton(draft, { ...move, next }) : "");
  }
  const cards = hand.map((held) => {
    const onclick = () => {
      if (!marked.delete(held)) marked.add(held);
      card.ariaPressed = String(marked.has(held));
      offer();
    };
    const card = sheetCard(
      catalog,
      held.info.face,
      { onclick, "aria-pressed": "false" },
      "Goes back",
    );
    return card;
  });
  offer();
  const hint = h("p", {}, prompt.question.text, " Click the cards that you want to replace.");
  return sheet("mulligan", "Your opening hand", hint, spread(cards), actions);
}

/** @param {Asking} asking */
function mulligan(asking) {
  const { catalog, prompt, hand } = asking;
  if (prompt.choices.some(({ number }) => number)) return partialMulligan(asking);
  const cards = hand.map(({ info }) => sheetCard(catalog, info.face, {}));
  const text = h("p", {}, prompt.question.text);
  return sheet("mulligan", "Your opening hand", text, spread(cards), looseButtons(asking));
}

/**
 * A card for each choice that names one. Copies that are off the board are shown once.
 * @param {Asking} asking
 * @param {string} title
 */
function cardChoice(asking, title) {
  const { catalog, prompt, draft, isOnBoard } = asking;
  const seen = new Set();
  const cards = draft.moves.flatMap((move) => {
    const { verb, subject } = move.choice;
    if (!subject || (!move.from && verb !== "trigger")) return [];
    const identity = verb === "trigger" || isOnBoard(subject.key) ? move : (subject.face ?? move);
    if (seen.has(identity)) return [];
    seen.add(identity);
    /** @type {Props} */
    const props = {
      onclick: (event) => event.detail > 1 || draft.make(move),
      "data-verb": verb,
      "data-choice": move.index,
    };
    return sheetCard(catalog, subject.face, props, verb !== "pick" && move.label);
  });
  return sheet(
    "choice",
    title,
    h("p", {}, prompt.question.text),
    spread(cards),
    looseButtons(asking),
  );
}

/**
 * @param {Asking} asking
 * @param {string} title
 */
function wordedChoice(asking, title) {
  const { source, text } = asking.prompt.question;
  const card = source && sheetCard(asking.catalog, source.face, {});
  return sheet("options", title, h("p", {}, text), card, looseButtons(asking));
}

/**
 * The sheet for a prompt, or `null` if it is answered on the board.
 * @param {Asking} asking
 */
export function questionSheet(asking) {
  switch (asking.prompt.question.kind) {
    case "mulligan":
      return mulligan(asking);
    case "first-player":
      return wordedChoice(asking, "A new game");
    case "option":
    case "mode":
      return wordedChoice(asking, asking.prompt.question.source?.name ?? "Your choice");
    case "order-triggers":
      return cardChoice(asking, "Order your triggers");
    case "starting-base":
      return cardChoice(asking, "Your first base");
    default: {
      const isOffBoard = asking.draft.moves.some(({ from }) => from && !asking.isOnBoard(from));
      return isOffBoard ? cardChoice(asking, "Choose a card") : null;
    }
  }
}
