// The Hint button of a practice match. A hint only points: the move is still the player's to make.
import { fill, h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { nextControl } from "./advice.js";
import { createPointer } from "./pointer.js";

/** @import { Draft } from "../match/play/draft.js" */
/** @import { Prompt } from "../match/types.js" */
/** @import { Choice } from "../shell/types.js" */
/** @import { Advice } from "./advice.js" */

/** Questions that come second to the rules, but whose card the player picks up first. */
const PICKED_FIRST = ["supply", "set-territory", "set-trap"];

/**
 * @param {Prompt} prompt
 * @param {Advice} advice
 */
function inWords({ choices }, { choice, then }) {
  const words = (/** @type {Choice} */ { verb, subject, label }) =>
    verb === "pick" && subject ? `Choose ${subject.name}` : label.replace(/\.$/, "");
  const rest = then.map(({ kind, choice: later }) =>
    PICKED_FIRST.includes(kind)
      ? `, using ${later.subject?.name}`
      : `, then ${words(later).replace(/^./, (initial) => initial.toLowerCase())}`,
  );
  return `${words(choices[choice])}${rest.join("")}.`;
}

/**
 * What is left of `advice` for the next prompt of the same play, if it still fits.
 * @param {Advice} advice
 * @param {Prompt} prompt
 * @returns {Advice | undefined}
 */
function carriedOver({ then }, { id, question, choices }) {
  const at = then.findIndex(({ kind }) => kind === question.kind);
  const wanted = then[at]?.choice;
  const same = choices.filter(({ label }) => label === wanted?.label);
  const match = same.find(({ subject }) => subject?.key === wanted.subject?.key) ?? same[0];
  return match && { prompt: id, choice: choices.indexOf(match), then: then.slice(at + 1) };
}

/**
 * @param {HTMLElement} screen
 * @param {Draft} draft
 * @param {() => Promise<Advice>} askNode
 */
export function mountHint(screen, draft, askNode) {
  const ask = button("Hint", toggle, "quiet small", { "aria-keyshortcuts": "H" });
  const note = h("p", { class: "hint-note", role: "status" });
  screen.querySelector(".match-side > header > .button")?.before(ask);
  screen.append(note);
  const pointer = createPointer(screen, keepClear);
  /** @type {Advice | undefined} */
  let advice;
  /** Whether the player's last answer was the advised one. */
  let wasFollowed = false;

  async function toggle() {
    const asked = draft.prompt?.id;
    // A refusal that comes after the player has moved on is of no interest.
    const dropIfLate = (/** @type {unknown} */ error) => {
      if (draft.prompt?.id === asked && !draft.busy) throw error;
      return undefined;
    };
    advice = advice ? undefined : await askNode().catch(dropIfLate);
    wasFollowed = false;
    show();
  }

  /** @param {DOMRect} box */
  function keepClear(box) {
    note.classList.remove("low");
    note.classList.toggle("low", box.top < note.getBoundingClientRect().bottom + 8);
  }

  function show() {
    const { prompt } = draft;
    if (advice && draft.answer?.prompt === advice.prompt)
      wasFollowed = draft.answer.choice === advice.choice;
    if (advice && advice.prompt !== prompt?.id)
      advice = prompt?.can_cancel && wasFollowed ? carriedOver(advice, prompt) : undefined;
    ask.disabled = !prompt;
    ask.ariaPressed = String(!!advice);
    const text = prompt && advice ? inWords(prompt, advice) : "";
    if ((note.lastChild?.textContent ?? "") !== text)
      fill(note, text ? [h("b", {}, "Hint: "), text] : null);
    pointer.pointAt(advice ? nextControl(screen, draft, advice) : null);
  }

  // Lifting a sheet changes what to click, and nothing tells of that but its click.
  screen.addEventListener("click", show);
  return { show };
}
