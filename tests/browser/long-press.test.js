// On a phone, reading a card and scrolling a row are never taken for a move.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crowd, ITEM, pickUp, seatForCrowd, STAGED, UNIT } from "./support/crowd.js";
import { enlarged, longPress, readEnlarged, touch } from "./support/finger.js";
import { assertFits, TOUCH } from "./support/fit.js";
import { checkScreen } from "./support/pages.js";

const HELD = '[data-mark="held"]';
const IN_HAND = ".hand.near .piece";

test("a crowded board on a phone", async (t) => {
  const { player } = await seatForCrowd(t, TOUCH);
  const { page } = player;
  await crowd(player, 9);
  // Whatever the shuffle, the hand is left with a unit and an item.
  for (const card of [ITEM, UNIT]) {
    await pickUp(player, card);
    await player.click('[data-verb="cancel"]');
  }
  const answers = player.recordAnswers();
  const nameOf = async (selector) =>
    (await page.locator(`${selector} > .piece-face`).first().getAttribute("aria-label")).split(
      ",",
    )[0];

  await t.test("fits, with the question and its buttons in sight", async () => {
    await checkScreen(page, "crowded");
    await assertFits(page, [".bar-text", ".end-turn", ".clock", ".plate", ".supply", ".zone"]);
  });

  await t.test("a long press enlarges a playable card, and does not pick it up", async () => {
    const point = await player.pointAt(IN_HAND);
    await longPress(page, point);
    await assertFits(page, [".zoom-pinned > .card"]);
    assert.ok((await readEnlarged(page, point)).startsWith(await nameOf(IN_HAND)));
    assert.equal(await player.has(HELD), false);
  });

  await t.test("a finger that moves on after a long press drags nothing", async () => {
    const [from, to] = [await player.pointAt(UNIT), await player.pointAt(".supply[data-key]")];
    const finger = await touch(page, from);
    await enlarged(page).waitFor();
    await finger.slideTo(to);
    await finger.lift();
    await page.keyboard.press("Escape");
    await enlarged(page).waitFor({ state: "detached" });
    assert.equal(await player.has(HELD), false);
    assert.deepEqual(answers, []);
  });

  await t.test("a long press on a target shows its items, and does not choose it", async () => {
    await pickUp(player, ITEM);
    await longPress(page, await player.pointAt(`${STAGED}[data-mark="target"]`));
    assert.equal(
      await enlarged(page)
        .getByText(/^Carries Helm/)
        .count(),
      3,
    );
    await readEnlarged(page, await player.pointAt(".zoom-pinned > .card"));
    assert.ok(await player.has(ITEM + HELD));
    assert.deepEqual(answers, []);
    await player.click('[data-verb="cancel"]');
  });

  await t.test("a tap enlarges a card that cannot act", async () => {
    await player.click(`${STAGED}:not([data-mark])`);
    assert.match(await readEnlarged(page), /^Recruit/);
  });

  await t.test("a held card's rules show beside the bar", async () => {
    await pickUp(player, UNIT);
    await page.locator(".held-text", { hasText: "Draw 3 cards" }).waitFor();
    await player.click('[data-verb="cancel"]');
  });

  for (const row of [".hand.near", ".staging.near .card-row"]) {
    await t.test(`a swipe scrolls ${row} and picks nothing up`, async () => {
      await page.locator(row).evaluate((element) => element.scrollTo(0, 0));
      await page.locator(`${row}[data-more="right"]`).waitFor();
      const [x, y] = await player.pointAt(`${row} > :nth-child(4)`);
      const finger = await touch(page, [x, y]);
      await finger.slideTo([x - 150, y - 15]);
      assert.equal(await player.has(`.dragged, ${HELD}`), false);
      await finger.lift();
      await page.locator(`${row}[data-more~="left"]`).waitFor();
      assert.deepEqual(answers, []);
    });
  }

  await t.test("a card can still be dragged up out of a hand that scrolls", async () => {
    const [x, y] = await player.pointAt(UNIT);
    const finger = await touch(page, [x, y]);
    await finger.slideTo([x, (await player.pointAt(".zones"))[1]]);
    await finger.lift();
    await page.locator(STAGED).nth(9).waitFor();
  });
});
