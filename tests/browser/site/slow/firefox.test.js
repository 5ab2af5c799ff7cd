// Firefox follows a link, is reloaded, and finishes the match.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, openEngine, pressButton } from "../../engines/webdriver.js";
import { freshFolder, run } from "../../support/nodes.js";
import { Novice } from "../../support/novice.js";
import { Player } from "../../support/player.js";
import { behindNat, startServer } from "../internet.js";

test("Firefox plays the program from a link", async (t) => {
  const { url, relay } = await startServer(t);
  const args = ["host", "--deck", "unity", "--bot", "greedy", "--relay", relay, "--site", url];
  const host = run(t, args, freshFolder(), await behindNat(t));
  const page = await openEngine(t, ENGINES.firefox, { width: 1280, height: 800 });
  const guest = new Player({ page });
  await page.goto((await host.next("invite")).link);
  await pressButton(guest, "Accept and play");
  await guest.question();
  const prompt = await guest.prompt();
  await page.reload();
  await guest.question();
  assert.equal(await guest.prompt(), prompt);

  const novice = new Novice(guest);
  await guest.playOut(() => novice.answer());
  await page.waitForFunction(() => !!document.querySelector('[data-verdict="verified"]'));
  assert.equal((await host.next("verdict")).verdict, "verified");
});
