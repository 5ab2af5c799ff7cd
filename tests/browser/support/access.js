// Accessibility, as far as axe-core can judge it.
import assert from "node:assert/strict";
import axe from "axe-core";

/** Fails if axe-core finds anything serious or critical on the page as it stands. */
export async function checkAccess(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    // Text that is fading in has too little contrast.
    const finite = document.getAnimations().filter((a) => a.effect.getTiming().iterations < 9);
    await Promise.allSettled(finite.map(({ finished }) => finished));
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
  });
  assert.deepEqual(found, [], `the screen ${name} is accessible`);
}
