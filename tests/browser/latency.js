// Measures the time from a click to the frame that shows the node's answer, on loopback.
// It asserts nothing about speed. Run it with: node latency.js
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Novice } from "./support/novice.js";
import { seatAgainstBot } from "./support/player.js";
import { untilStill } from "./support/stillness.js";

const ANSWERS = 100;
const HANDS_OFF_MS = 400;

/** Runs in the page. The screen is busy from an answer's click until its result is in place. */
function recordDelays() {
  const screen = document.querySelector(".match");
  let clicked;
  window.delays = [];
  addEventListener("pointerup", (event) => (clicked = event.timeStamp), true);
  new MutationObserver((changes) => {
    if (screen.ariaBusy === "true" || !changes.some(({ oldValue }) => oldValue === "true")) return;
    const since = clicked;
    requestAnimationFrame(() => setTimeout(() => window.delays.push(performance.now() - since)));
  }).observe(screen, { attributeFilter: ["aria-busy"], attributeOldValue: true });
}

/** Plays against a bot, with animation on, until the match ends or `wanted` answers are timed. */
async function timeMatch(t, game, wanted) {
  const bot = ["--bot", "random", "--pace", "200"];
  const player = await seatAgainstBot(t, game, bot, { reducedMotion: "no-preference" });
  const { page } = player;
  await player.question();
  await page.evaluate(recordDelays);
  const delays = () => page.evaluate(() => window.delays);
  const novice = new Novice(player);
  while ((await player.question()) !== "over" && (await delays()).length < wanted) {
    await untilStill(page);
    await novice.clickOnce();
    // Playwright's polling runs in the page, and would be timed with it.
    await sleep(HANDS_OFF_MS);
  }
  return delays();
}

for (const game of ["astra", "legions"]) {
  test(game, async (t) => {
    const delays = [];
    while (delays.length < ANSWERS)
      delays.push(...(await timeMatch(t, game, ANSWERS - delays.length)));
    delays.sort((a, b) => a - b);
    const at = (share) => `${delays[Math.ceil(share * delays.length) - 1].toFixed()} ms`;
    t.diagnostic(`${delays.length} answers: median ${at(0.5)}, 95% ${at(0.95)}, worst ${at(1)}`);
  });
}
