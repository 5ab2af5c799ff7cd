// The strip above the hand: what is being asked, and the answers that are not cards.
import { withMentions } from "../../card/mentions.js";
import { h } from "../../shell/dom.js";
import { opponentOf } from "../names.js";
import { isCarried, witnessOf } from "../witness.js";
import { exhibitsOf, unseenExhibits } from "../sheets/exhibits.js";
import { answerButton, moveButton } from "./button.js";
import { barsIn, whyNotIn } from "./moves.js";

/** @import { Catalog } from "../../shell/types.js" */
/** @import { Ask, Prompt, Snapshot } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Move } from "./moves.js" */

/** More characters than this need a third line, which only smaller type fits. */
const LONG_TEXT = 140;

/** @param {(string | false | undefined)[]} sentences */
const paragraph = (sentences) => [...new Set(sentences.filter(Boolean))].join(" ");

/** @param {Move[]} moves */
function proposal(moves) {
  const warning = paragraph(moves.map(({ loses }) => loses));
  return { text: moves.length > 1 ? "Which way?" : "Is this your move?", warning, buttons: moves };
}

/**
 * What can be done with the held card: a button for each thing that needs no more said, and a
 * hint for those that need a place.
 * @param {Draft} draft
 * @param {string} key
 */
function heldCard(draft, key) {
  const moves = draft.movesFrom(key);
  const pick = moves.find(({ choice }) => choice.verb === "pick");
  if (pick && draft.prompt) {
    const buttons = [{ ...pick, label: `Choose ${pick.label}` }];
    return { text: draft.prompt.question.text, warning: "", buttons };
  }
  const isAlone = (/** @type {Move} */ move) =>
    !move.to || moves.filter(({ choice }) => choice.verb === move.choice.verb).length === 1;
  const hints = moves.map((move) =>
    isAlone(move) ? draft.missed && move.hint : (move.hint ?? "Choose where."),
  );
  const warning = whyNotIn(draft.prompt, key) ?? draft.missed;
  const hint = paragraph(hints) || (warning ? "" : "Choose what to do with it.");
  const text = paragraph([hint, ...(warning ? [] : barsIn(draft.prompt, key))]);
  return { text, warning, buttons: moves.filter(isAlone) };
}

/**
 * The question, which also names what it is about that the board does not show.
 * @param {Prompt} prompt
 * @param {Element} table
 */
function questionText(prompt, table) {
  const { text } = prompt.question;
  const unnamed = unseenExhibits(prompt, table).filter(({ name }) => !text.includes(name));
  return paragraph([text, ...unnamed.map(({ role, name }) => `${role}: ${name}.`)]);
}

/** @param {Snapshot} snapshot */
function idleText(snapshot) {
  const { stage, waiting, you, names, link, witness } = snapshot;
  if (stage === "stopped") return "This node has left the match.";
  if (stage === "over" || stage === "auditing") return "The match is over.";
  if (witness?.duty === "starting" || witness?.is_bound)
    return `Waiting for the ${witnessOf(snapshot)}…`;
  if (link === "down" && !isCarried(snapshot)) return "Reconnecting…";
  if (!waiting || waiting.seat === you) return "Dealing…";
  return `Waiting for ${you === null ? names[waiting.seat] : opponentOf(snapshot)}…`;
}

/**
 * @param {Snapshot} snapshot
 * @param {Draft} draft
 * @param {Ask} ask
 * @param {{ catalog: Catalog, table: Element, onSheet: boolean }} screen `onSheet` is whether a
 *   sheet shows the answers instead.
 */
export function renderBar(snapshot, draft, ask, { catalog, table, onSheet }) {
  const { prompt, held, proposed } = draft;
  if (!prompt) return [h("p", { class: "bar-text muted" }, idleText(snapshot))];
  const loose = onSheet
    ? []
    : draft.moves.filter(({ from, choice }) => !from && choice.verb !== "end-turn");
  const selection = proposed ? proposal(proposed) : held && heldCard(draft, held);
  const question = { text: questionText(prompt, table), warning: "", buttons: loose };
  const { text, warning, buttons } = selection || question;
  const canPassOn = !selection && ["quiet", "response"].includes(prompt.reason);
  const passOn = () => ask({ type: "orders", orders: { ...snapshot.orders, this_turn: true } });
  const passOnTitle =
    "Pass for the rest of this turn, whatever you hold. An attack still stops for you.";
  return [
    h("b", { class: "bar-flag" }, "Your move"),
    h(
      "p",
      { class: text.length > LONG_TEXT ? "bar-text long" : "bar-text" },
      warning && h("span", { class: "bar-warning" }, warning),
      withMentions(catalog, text, exhibitsOf(prompt)),
    ),
    h(
      "div",
      { class: "bar-buttons" },
      canPassOn &&
        answerButton("Pass this turn", passOn, {
          verb: "pass-turn",
          shortcut: "T",
          title: passOnTitle,
        }),
      buttons.map((move) => moveButton(draft, move)),
      (selection || prompt.can_cancel) &&
        answerButton("Cancel", () => draft.cancel(), { verb: "cancel", shortcut: "Escape" }),
    ),
  ];
}
