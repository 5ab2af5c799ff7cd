// Sheets for the questions that the board itself cannot show.
import { h } from "../../shell/dom.js";
import { find } from "../board/arrows.js";
import { cancelButton, moveButton } from "../play/button.js";
import { sheetCard, spread, unseenExhibits } from "./exhibits.js";
import { partialMulligan, severalPicks } from "./marking.js";
import { sheet } from "./sheet.js";

/** @import { Move } from "../play/moves.js" */
/** @import { Asking } from "./exhibits.js" */

/** These always get a sheet. @type {Record<string, string>} */
const TITLES = {
  "first-player": "A new game",
  "starting-base": "Your first base",
  "order-triggers": "Order your triggers",
  divide: "Divide the damage",
};
/** So do these, under the name of the card that asks. */
const WORDED = ["may", "option", "mode"];

/** What a click on a card does, by the kind of question. @type {Record<string, string>} */
const DEEDS = {
  "starting-base": "Start with this",
  "order-triggers": "Resolve first",
  bottom: "Put at the bottom",
  destination: "Send it here",
  discard: "Discard",
  "give-up": "Give up",
  host: "Equip",
  search: "Take",
  target: "Target",
};

/** @param {Move} move */
const isCard = ({ choice: { verb, subject } }) =>
  (verb === "pick" || verb === "trigger") && /^[ct]/.test(subject?.key ?? "");

/**
 * The answers that are not cards.
 * @param {Asking} asking
 */
function buttons({ draft }) {
  const worded = draft.moves.filter((move) => !isCard(move));
  return h(
    "div",
    { class: "actions" },
    worded.map((move) => moveButton(draft, move)),
    cancelButton(draft),
  );
}

/**
 * A card for each choice that names one. Copies in a pile are shown once, with their number.
 * @param {Asking} asking
 */
function pickable(asking) {
  const { prompt, draft, table } = asking;
  const kindOf = (/** @type {Move} */ move) => {
    const { verb, subject } = move.choice;
    const isShown = find(table, subject?.key) || prompt.about.some(({ key }) => key === move.from);
    return verb === "trigger" || isShown ? move : (subject?.face ?? move);
  };
  /** @type {Map<unknown, Move[]>} */
  const alike = new Map();
  for (const move of draft.moves.filter(isCard))
    alike.set(kindOf(move), [...(alike.get(kindOf(move)) ?? []), move]);
  const kinds = [...alike.values()];
  const nameOf = (/** @type {Move[]} */ [move]) => move.choice.subject?.name ?? "";
  if (prompt.question.kind === "search") kinds.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  return kinds.flatMap(([move, ...copies]) => {
    const { verb, subject } = move.choice;
    const caption = [
      h("span", { class: "pick" }, DEEDS[prompt.question.kind] ?? "Choose"),
      copies.length > 0 && h("small", {}, `One of ${copies.length + 1} copies`),
      verb === "trigger" && h("small", {}, move.label),
    ];
    const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || draft.make(move);
    const props = { onclick, "data-verb": verb, "data-choice": move.index };
    return subject ? sheetCard(asking, subject, props, caption) : [];
  });
}

/** @param {Asking} asking */
function mulligan(asking) {
  const { prompt, hand } = asking;
  if (prompt.choices.some(({ number }) => number)) return partialMulligan(asking);
  const cards = hand.map(({ key, info }) => sheetCard(asking, { key, face: info.face }, {}));
  const text = h("p", {}, prompt.question.text);
  return sheet("mulligan", "Your opening hand", text, spread(asking, cards), buttons(asking));
}

/**
 * A search says how much it found, since that may be nothing, or more than is in sight.
 * @param {Asking} asking
 * @param {string} title
 */
function search(asking, title) {
  const { gist, question } = asking.prompt;
  const cards = pickable(asking);
  const found = cards.length > 0 ? `${cards.length} to choose from` : "Your deck has none.";
  const text = h("p", {}, gist ?? question.text, " ", h("b", { class: "tally" }, found));
  return sheet("choice", title, text, spread(asking, cards), buttons(asking));
}

/**
 * Whether the board lacks a card that can be picked, or that a pick is about.
 * @param {Asking} asking
 */
function outgrowsBoard({ prompt, draft, table }) {
  if (draft.moves.some(({ from }) => from && !find(table, from))) return true;
  return prompt.reason === "choice" && unseenExhibits(prompt, table).length > 0;
}

/**
 * The sheet for a prompt, or `null` if it is answered on the board.
 * @param {Asking} asking
 */
export function questionSheet(asking) {
  const { question, gist, picks, choices } = asking.prompt;
  const title = TITLES[question.kind] ?? question.source?.name ?? "Your choice";
  if (question.kind === "mulligan") return mulligan(asking);
  if (question.kind === "search") return search(asking, title);
  if (question.kind === "choose" && picks) return severalPicks(asking, picks, title);
  const isWorded =
    WORDED.includes(question.kind) || choices.some(({ verb }) => verb === "pick-supply");
  if (!isWorded && !(question.kind in TITLES) && !outgrowsBoard(asking)) return null;
  const text = h("p", {}, gist ?? question.text);
  const cards = spread(asking, pickable(asking));
  const name = isWorded || question.kind === "divide" ? "options" : "choice";
  return sheet(name, title, text, cards, buttons(asking));
}
