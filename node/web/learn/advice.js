// From a move that the node advises to the next thing to click for it.
import { find } from "../match/board/arrows.js";

/** @import { Draft } from "../match/play/draft.js" */
/** @import { Move } from "../match/play/moves.js" */
/** @import { Choice } from "../shell/types.js" */

/**
 * @typedef {object} Advice
 * @property {number} prompt
 * @property {number} choice Its place in the prompt.
 * @property {{ kind: string, choice: Choice }[]} then The answers to the rest of the play.
 */

/**
 * The gestures that give the advised answer. Where they answer the next question too, as putting
 * a card face down does, only those that answer it as advised.
 * @param {Move[]} moves
 * @param {Advice} advice
 */
export function movesAdvised(moves, { choice, then: [later] }) {
  const fitting = moves.filter(({ index }) => index === choice);
  if (!later) return fitting;
  /** All that a follow-up reads of a prompt. @type {any} */
  const prompt = { question: { kind: later.kind }, choices: [later.choice], can_cancel: true };
  const exact = fitting.filter(({ next }) => next?.[0]?.(prompt) === 0);
  return exact.length ? exact : fitting;
}

/**
 * @param {Element} sheet
 * @param {Draft} draft
 * @param {Move} move
 * @param {Advice} advice
 */
function controlOnSheet(sheet, draft, { choice, index }, { then }) {
  const cards = [...sheet.querySelectorAll("button[data-card]")];
  const keyOf = (/** @type {Element} */ card) => card.getAttribute("data-card");
  const button = sheet.querySelector(`[data-choice="${index}"]`);
  if (cards.some(({ ariaPressed }) => ariaPressed !== null)) {
    const wanted = [choice, ...then.map((later) => later.choice)].map((it) => it.subject?.key);
    // The rules do not ask which cards go back if they all do.
    const isAll = choice.verb === "mulligan" && choice.number === cards.length;
    const isWanted = (/** @type {Element} */ card) =>
      isAll || wanted.some((key) => key === keyOf(card));
    const amiss = cards.find((card) => isWanted(card) !== (card.ariaPressed === "true"));
    return amiss ?? button ?? sheet.querySelector(".actions .primary");
  }
  // One card stands for all its copies in a pile.
  const copies = draft.moves.filter((it) => it.choice.subject?.face === choice.subject?.face);
  const keys = [choice.subject?.key, ...copies.map(({ from }) => from)];
  const shown = keys.flatMap((key) => cards.filter((card) => keyOf(card) === key));
  return button ?? shown.at(0) ?? null;
}

/**
 * A click on one's own unit selects it, so a zone that holds one is pointed at beside it.
 * @param {Element | null} place
 */
function besideOwnUnit(place) {
  if (!place?.matches(".zone:has(.astra-unit.near)")) return place;
  return place.querySelector(".territory.near > .vacancy, .zone-name");
}

/**
 * What to click next to follow `advice`, whatever has been picked up so far.
 * @param {HTMLElement} screen
 * @param {Draft} draft
 * @param {Advice} advice
 * @returns {Element | null}
 */
export function nextControl(screen, draft, advice) {
  const { held, proposed } = draft;
  const moves = movesAdvised(draft.moves, advice);
  const move = moves.find(({ from }) => from === held) ?? moves[0];
  if (!move || draft.busy) return null;
  const sheet = screen.querySelector(".sheet");
  if (sheet?.matches("[hidden]")) return screen.querySelector(".sheet-peek");
  if (sheet) return controlOnSheet(sheet, draft, move, advice);

  const button = screen.querySelector(`.bar [data-choice="${move.index}"]`);
  const cancel = screen.querySelector('.bar [data-verb="cancel"]');
  const onBoard = (/** @type {string | undefined} */ key) => find(screen, key);
  if (proposed) return moves.some((one) => proposed.includes(one)) ? button : cancel;
  if (move.choice.verb === "end-turn") return screen.querySelector(".bar .end-turn");
  if (!move.from) return button ?? cancel;
  const place = besideOwnUnit(onBoard(move.to));
  if (held === move.from) return move.confirm ? (button ?? place) : (place ?? button);
  const wouldDropHeld = held && draft.movesFrom(held).some(({ to }) => to === move.from);
  return wouldDropHeld ? cancel : onBoard(move.from);
}

/**
 * "Tap Ragetusk", and the like.
 * @param {Element} control
 */
export function instructionFor(control) {
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  if (control.matches(".button")) return `${verb} “${(control.firstChild ?? control).textContent}”`;
  const name = control.ariaLabel ?? control.querySelector("[role=img]")?.ariaLabel ?? "it";
  const article = control.matches(".zone")
    ? "the "
    : control.matches(".realm.far .piece")
      ? "their "
      : "";
  return `${verb} ${article}${name.split(",")[0]}`;
}
