// The deck builder under a finger, which has no right-click and no Shift.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openBuilder } from "./support/builder.js";
import { startTable } from "./support/nodes.js";

const TARGET_PX = 44;

/** The controls that are showing and too small, or off the side of the screen. */
function misfits(page) {
  return page.evaluate((least) => {
    const controls = document.querySelectorAll(".builder :is(button, select, label, .input)");
    const isMisfit = (control) => {
      const { width, height, left, right } = control.getBoundingClientRect();
      return width > 0 && (Math.min(width, height) < least - 0.5 || left < 0 || right > innerWidth);
    };
    return [...controls].filter(isMisfit).map((control) => control.ariaLabel ?? control.innerText);
  }, TARGET_PX);
}

test("a deck and its sideboard are built by taps at each size", async (t) => {
  const node = await startTable(t);
  const page = await openBuilder(t, node, { hasTouch: true, isMobile: true });
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  async function showHalf(name) {
    if (page.viewportSize().width < 700) await page.getByRole("radio", { name }).tap();
  }
  for (const [round, [width, height]] of [
    [390, 844],
    [844, 390],
    [1024, 768],
  ].entries()) {
    await page.setViewportSize({ width, height });
    await showHalf("Add cards");
    await page.getByRole("searchbox").fill("kobold runt");
    for (const step of ["Add one", "Add one", "Remove one", "+ Side: one", "+ Side: one"]) {
      await tap(`${step} Kobold Runt`);
    }
    await page.locator(".collected:visible").first().tap();
    await page.getByRole("dialog", { name: "Enlarged card" }).tap();
    await tap("Filters");
    assert.deepEqual(await misfits(page), []);
    await tap("Filters");

    await showHalf(/^Deck/);
    await tap("Remove Kobold Runt from the sideboard");
    const totals = await page.locator(".deck-totals").innerText();
    assert.match(totals, new RegExp(`^${round + 1} cards?\\s+Sideboard ${round + 1} of`));
    assert.deepEqual(await misfits(page), []);
  }
});
