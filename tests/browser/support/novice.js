// Plays either game from the highlights alone: uses every card that it can, and gives nothing up.
import assert from "node:assert/strict";
import { SURE } from "./player.js";

const MAX_CLICKS_FOR_A_QUESTION = 80;

/** Runs in the page: a selector for the next thing to click. */
function nextClick({ tried, sure }) {
  const first = (...selectors) => selectors.find((selector) => document.querySelector(selector));
  const verb = (name) => `.match [data-verb="${name}"]`;
  const answer = '.bar-buttons .button:not([data-verb="cancel"], [data-verb="pass-turn"])';
  if (first(sure)) return sure;
  if (first(".sheet")) return first(".sheet .primary", '.sheet button:not([aria-pressed="true"])');
  if (first('[data-mark="proposed"]')) return first(answer);
  const hasRoom = first(".supply .reminder");
  if (first('[data-mark="held"]')) {
    const place = '[data-mark="target"]:not([data-key="supply"], [data-key="staging"])';
    const supply = hasRoom ? [verb("extend-supply")] : [];
    return first(...supply, `${answer}:not(.costly)`, place, verb("cancel"));
  }
  const usable = hasRoom ? ".hand.near [data-mark]" : '[data-mark="ready"]';
  const cards = [...document.querySelectorAll(usable)]
    .map(({ dataset }) => `[data-key="${dataset.key}"]`)
    .filter((card) => !tried.includes(card));
  return first('[data-mark="target"]', ...cards, verb("battle"), answer, verb("end-turn"));
}

export class Novice {
  #prompt;
  #tried = [];

  constructor(player) {
    this.player = player;
  }

  async clickOnce() {
    const prompt = await this.player.prompt();
    if (prompt !== this.#prompt) [this.#prompt, this.#tried] = [prompt, []];
    assert.ok(this.#tried.length < MAX_CLICKS_FOR_A_QUESTION, `no answer: ${this.#tried}`);
    const next = await this.player.page.evaluate(nextClick, { tried: this.#tried, sure: SURE });
    assert.ok(next, "the screen offers no answer");
    this.#tried.push(next);
    await this.player.click(next);
    // A dialog tells its opener of the answer a moment after it closes.
    if (next === SURE)
      await this.player.page.waitForFunction(() => !document.querySelector("dialog"));
  }

  /** Clicks until the open question has been answered. */
  async answer() {
    const prompt = await this.player.prompt();
    while ((await this.player.prompt()) === prompt) await this.clickOnce();
  }
}
