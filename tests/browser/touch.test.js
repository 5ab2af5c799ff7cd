// Whole matches on a phone, by taps alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Novice } from "./support/novice.js";
import { checkScreen } from "./support/pages.js";
import { seatAgainstBot } from "./support/player.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

for (const game of ["astra", "legions"]) {
  test(`${game}: a match is played to its verdict by touch`, async (t) => {
    const player = await seatAgainstBot(t, game, ["--bot", "greedy", "--pace", "0"], PHONE);
    const [novice, answers] = [new Novice(player), player.recordAnswers()];
    await player.page.evaluate(() => {
      window.pointers = new Set();
      addEventListener("pointerdown", ({ pointerType }) => window.pointers.add(pointerType));
    });
    await player.playOut(() => novice.answer());
    await player.verified();
    assert.deepEqual(await player.page.evaluate(() => [...window.pointers]), ["touch"]);
    assert.ok(answers.length >= 10, `only ${answers.length} answers were given`);
    await checkScreen(player.page, `${game}-ending-by-touch`);
  });
}
