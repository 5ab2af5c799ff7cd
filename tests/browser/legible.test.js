// What a player must read is neither covered nor cut, and shows in every browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crowd, LONG_NAME, playUnit, seatForCrowd } from "./support/crowd.js";
import { REPOSITORY } from "./support/nodes.js";
import { checkScreen } from "./support/pages.js";
import { READY } from "./support/player.js";

const boxesOf = async (page, selector) =>
  Promise.all((await page.locator(selector).all()).map((part) => part.boundingBox()));

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Runs in the page: whether some of an element's text is scrolled or clipped out of sight. */
function isCut(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  const text = range.getBoundingClientRect();
  for (let around = element; around; around = around.parentElement) {
    if (getComputedStyle(around).overflow === "visible") continue;
    const { left, top, right, bottom } = around.getBoundingClientRect();
    const beyond = [left - text.left, top - text.top, text.right - right, text.bottom - bottom];
    if (Math.max(...beyond) > 1) return true;
  }
  return false;
}

test("a board at 1280×720", async (t) => {
  const { player, bot } = await seatForCrowd(t);
  const { page } = player;
  await crowd(player, 2);

  await t.test("three items leave their bearer's numbers clear", async () => {
    const items = await boxesOf(page, ".equipment .card");
    const numbers = await boxesOf(page, ".astra-unit:has(.equipment) > .piece .stat");
    assert.deepEqual([items.length, numbers.length], [3, 3]);
    for (const item of items) assert.ok(!numbers.some((number) => overlap(item, number)));
  });

  await t.test("the ring of a ready card needs no registered property", async () => {
    await page.route("**/*.css", async (route) => {
      const css = await (await route.fetch()).text();
      await route.fulfill({ contentType: "text/css", body: css.replace(/@property[^}]*}/g, "") });
    });
    await page.reload();
    const face = page.locator(`${READY} > .piece-face`).first();
    const ring = await face.evaluate((element) => getComputedStyle(element).boxShadow);
    assert.match(ring, /rgb\(125, 255, 176\)/);
    assert.ok((await face.boundingBox()).width > 60);
  });

  await t.test("a long name leaves the clock whole", async () => {
    bot.pause();
    await player.say("end-turn");
    while (await player.prompt()) await player.answerAnyhow();
    const time = page.locator(".clock", { hasText: LONG_NAME }).locator("b");
    assert.equal(await time.evaluate(isCut), false);
  });
});

test("a long question with many answers is shown whole", async (t) => {
  const { player } = await seatForCrowd(t, {}, "abilities: [On(Play, [HoldSupply])]");
  await playUnit(player);
  assert.equal(await player.question(), "target");
  await checkScreen(player.page, "long-question");
  const parts = await player.page.locator(".bar-text, .bar .button > span, .sheet > p").all();
  assert.match(await parts[0].textContent(), /supply/);
  for (const part of parts) assert.equal(await part.evaluate(isCut), false);
});

test("each property that Safari 17 knows only by a prefix has it", () => {
  const web = join(REPOSITORY, "node/web");
  const sheets = readdirSync(web, { recursive: true }).filter((file) => file.endsWith(".css"));
  const needsPrefix = /(?<![-\w])(user-select|backdrop-filter|text-size-adjust): [^;]+;/g;
  for (const file of sheets) {
    const css = readFileSync(join(web, file), "utf8");
    for (const { 0: declaration, index } of css.matchAll(needsPrefix)) {
      const before = css.slice(0, index).trimEnd();
      assert.ok(before.endsWith(`-webkit-${declaration}`), `${file}: ${declaration}`);
    }
  }
});
