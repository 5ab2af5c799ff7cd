// What the replay viewer says of a match before anything is clicked.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { verdictOf } from "./support/lobby.js";
import { REPOSITORY, run } from "./support/nodes.js";
import { dropFile, openTable } from "./support/pages.js";

const golden = (name) => join(REPOSITORY, "tests/golden", `${name}.fdlog`);

test("a cheated match shows its winner, games and decks, and a tie is no draw", async (t) => {
  const { page } = await openTable(t, ["replay", golden("cheated-in-audit")]);
  const { decks } = await run(t, ["verify", golden("cheated-in-audit")]).next("verdict");
  await verdictOf(page, "cheated");
  const shown = await page.locator(".verdict").innerText();
  assert.match(shown, /Winner\s+honest \(host\)\s+Games\s+honest 0 – 0 rogue/);
  for (const deck of decks) assert.ok(shown.includes(deck.slice(0, 8)), shown);

  await dropFile(page, "cheated", readFileSync(golden("cheated")));
  await page.getByText("nobody: it stopped at the offence").waitFor();
  const tie = await page.locator(".verdict").innerText();
  assert.match(tie, /agreed to end in a tie/);
  assert.doesNotMatch(tie, /draw/);
});
