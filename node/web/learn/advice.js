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
 * What to click next to make one of `moves`, whatever has been picked up so far.
 * @param {HTMLElement} screen
 * @param {Draft} draft
 * @param {Move[]} moves
 * @returns {Element | null}
 */
export function nextControl(screen, draft, moves) {
  const { held, proposed } = draft;
  const move = moves.find(({ from }) => from === held) ?? moves[0];
  if (!move || draft.busy) return null;
  const answer = `[data-choice="${move.index}"]`;
  const sheet = screen.querySelector(".sheet");
  if (sheet?.matches("[hidden]")) return screen.querySelector(".sheet-peek");
  if (sheet) return sheet.querySelector(answer);

  const button = screen.querySelector(`.bar ${answer}`);
  const cancel = screen.querySelector('.bar [data-verb="cancel"]');
  const onBoard = (/** @type {string | undefined} */ key) => find(screen, key);
  if (proposed) return moves.some((one) => proposed.includes(one)) ? button : cancel;
  if (move.choice.verb === "end-turn") return screen.querySelector(".bar .end-turn");
  if (!move.from) return button ?? cancel;
  if (held === move.from)
    return move.confirm ? (button ?? onBoard(move.to)) : (onBoard(move.to) ?? button);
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
  const name = control.ariaLabel ?? control.querySelector(".card-name")?.textContent ?? "it";
  return `${verb} ${control.matches(".zone") ? "the " : ""}${name.split(",")[0]}`;
}
