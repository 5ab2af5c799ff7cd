// From the lobby to a verified match and its replay, in the browsers that are not Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startTable } from "../support/nodes.js";
import { Novice } from "../support/novice.js";
import { Player } from "../support/player.js";
import { ENGINES, markButton, openEngine, pressButton } from "./webdriver.js";

const SIZE = { width: 1280, height: 800 };

/** Runs in the page. */
function recordFaults() {
  window.faults = [];
  addEventListener("error", ({ message }) => window.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => window.faults.push(event.blockedURI));
}

/** Runs in the page: the fastest and weakest bot. */
function chooseBeginner() {
  for (const option of document.querySelectorAll("option")) {
    if (!/^(Beginner|Instant)/.test(option.text)) continue;
    option.selected = true;
    option.parentElement.dispatchEvent(new Event("change"));
  }
}

/** Runs in the page. */
function selectability(selector) {
  return getComputedStyle(document.querySelector(selector)).webkitUserSelect;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  for (const game of ["astra", "legions"]) {
    test(`${name} plays ${game} from the lobby to the replay`, async (t) => {
      const node = await startTable(t, ["--game", game]);
      const page = await openEngine(t, engine, SIZE);
      const player = new Player({ page, node });
      const shows = (selector) =>
        page.waitForFunction((s) => !!document.querySelector(s), selector);

      await page.goto(node.url);
      await page.evaluate(recordFaults);
      await page.waitForFunction(markButton, "Play the bot");
      await page.evaluate(chooseBeginner);
      await pressButton(player, "Play the bot");
      await player.question();
      assert.equal(await page.evaluate(selectability, ".board"), "none");

      const novice = new Novice(player);
      await player.playOut(async (kind) => {
        if (process.env.SCREENSHOTS && kind === "main") {
          const file = join(process.env.SCREENSHOTS, `${name}-${game}.png`);
          writeFileSync(file, await page.screenshot());
        }
        await novice.answer();
      });
      await shows('.sheet.ending [data-verdict="verified"]');
      await pressButton(player, "Watch the replay");
      await shows(".replay .board .rail");
      assert.deepEqual(await page.evaluate(() => window.faults), []);
    });
  }
}
