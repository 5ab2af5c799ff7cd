// Accessibility, as far as axe-core can judge it.
import assert from "node:assert/strict";
import axe from "axe-core";
import { untilStill } from "./stillness.js";

/** Fails if axe-core finds anything serious or critical on the page as it stands. */
export async function checkAccess(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // Text that is fading in has too little contrast.
  await untilStill(page);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
  });
  assert.deepEqual(found, [], `the screen ${name} is accessible`);
}
