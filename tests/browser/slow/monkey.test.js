// Clicking one's own units, in any order and at any moment, signs nothing that was not asked for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Novice } from "../support/novice.js";
import { seatAgainstBot } from "../support/player.js";

const CLICKS = 1000;
const CLICKS_AT_A_QUESTION = 25;
const SEED = 20261226;
/** The questions that ask for a play. Any other that marks a unit asks for just that pick. */
const PLAYS = ["main", "respond", "attack", "block"];
const OWN_UNITS = {
  astra: ".astra-unit.near > .piece",
  legions: '.realm.near .berth .piece:has(> [aria-label*=", unit,"])',
};

/** The Lehmer generator: a whole number below its argument at each call. */
function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
}

/** Runs in the page. */
function unitsOnBoard(selector) {
  return [...document.querySelectorAll(selector)].map(({ dataset }) => ({ ...dataset }));
}

for (const [game, selector] of Object.entries(OWN_UNITS)) {
  test(`${game}: a thousand clicks on one's own units sign no move`, async (t) => {
    const below = seeded(SEED);
    const questions = new Set();
    let clicks = 0;

    /** Gives whether the question is still open. */
    async function clickAbout(player, answers, kind) {
      const { page } = player;
      for (let left = CLICKS_AT_A_QUESTION; left > 0; left--) {
        const units = await page.evaluate(unitsOnBoard, selector);
        if (units.length < 2 || (await player.has(".sheet"))) break;
        const [unit, before] = [units[below(units.length)], answers.length];
        const prompt = await player.prompt();
        const point = await player.pointAt(`.piece[data-key="${unit.key}"]`);
        await page.mouse.click(...point, { clickCount: 1 + below(2) });
        clicks++;
        questions.add(kind);
        if (unit.mark === "target" && !PLAYS.includes(kind)) return false;
        assert.equal(await player.prompt(), prompt, `a click answered a ${kind} question`);
        assert.equal(answers.length, before);
      }
      if (await player.has('[data-mark="held"], [data-mark="proposed"]'))
        await page.keyboard.press("Escape");
      return true;
    }

    while (clicks < CLICKS) {
      const player = await seatAgainstBot(t, game, ["--bot", "random", "--pace", "0"]);
      const [novice, answers] = [new Novice(player), player.recordAnswers()];
      for (let kind; clicks < CLICKS && (kind = await player.question()) !== "over";)
        if (await clickAbout(player, answers, kind)) await novice.answer();
      assert.ok(answers.length > 0, "the answers that were meant were seen");
    }
    assert.ok(questions.has("main"));
    t.diagnostic(`${clicks} clicks, at these questions: ${[...questions].join(", ")}`);
  });
}
