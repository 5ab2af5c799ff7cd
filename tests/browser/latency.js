// Measures the time from a click to the frame that shows the node's answer, on loopback.
// It asserts nothing about speed. Run it with: node latency.js
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LOOPBACK, run, startTable } from "./support/nodes.js";
import { openPage } from "./support/pages.js";
import { Player, READY, TARGET } from "./support/player.js";

const ANSWERS = 100;
const HANDS_OFF_MS = 400;
const DECKS = { astra: "unity", legions: "frost-bastion" };
const SHEET = [".sheet .primary", ".sheet button"];
const BAR = [".bar .primary", ".bar .button"];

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
  const deck = ["--deck", DECKS[game]];
  const node = await startTable(t, ["host", "--game", game, ...deck]);
  const page = await openPage(t, node.url, { reducedMotion: "no-preference" });
  const invite = await page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  run(t, ["join", invite, ...deck, "--bot", "random", "--pace", "200", ...LOOPBACK]);
  const player = new Player({ page, node });
  await player.question();
  await page.evaluate(recordDelays);
  const delays = () => page.evaluate(() => window.delays);
  const clicks = new Map();
  while ((await player.question()) !== "over" && (await delays()).length < wanted) {
    await page.waitForFunction(() => document.getAnimations().length === 0);
    const prompt = await page.locator(".match").getAttribute("data-prompt");
    const step = clicks.get(prompt) ?? 0;
    clicks.set(prompt, step + 1);
    // Pick a card up, put it somewhere, and choose in the bar if several moves lead there.
    const cards = [[TARGET, READY], [TARGET]][step] ?? [];
    assert.ok(step < 5, "the question takes no answer");
    await player.clickFirstOf([...SHEET, ...cards, ...BAR]);
    // Playwright's polling runs in the page, and would be timed with it.
    await sleep(HANDS_OFF_MS);
  }
  return delays();
}

for (const game of Object.keys(DECKS)) {
  test(game, async (t) => {
    const delays = [];
    while (delays.length < ANSWERS)
      delays.push(...(await timeMatch(t, game, ANSWERS - delays.length)));
    delays.sort((a, b) => a - b);
    const at = (share) => `${delays[Math.ceil(share * delays.length) - 1].toFixed()} ms`;
    t.diagnostic(`${delays.length} answers: median ${at(0.5)}, 95% ${at(0.95)}, worst ${at(1)}`);
  });
}
