import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { dropFile, openTable, checkScreen } from "./support/pages.js";

async function openBuilder(t) {
  const { page } = await openTable(t);
  await page.getByRole("link", { name: "Decks" }).click();
  await page.getByRole("searchbox").waitFor();
  return page;
}

const cardsOn = (page) => page.locator(".collected:visible");
const legality = (page) => page.getByRole("status", { name: "Legality" });

test("a deck is built by clicks and keys, saved, exported and played", async (t) => {
  const page = await openBuilder(t);
  assert.equal(await cardsOn(page).count(), 165);
  await checkScreen(page, "builder-empty");
  await page.getByRole("checkbox", { name: "Lux" }).check();
  await page.getByRole("checkbox", { name: "Unit" }).check();

  await cardsOn(page).first().click({ clickCount: 4 });
  await legality(page)
    .getByText(/4 copies/)
    .waitFor();
  await cardsOn(page).first().click({ button: "right" });
  for (let card = 1; card < 17; card++) {
    for (const key of ["ArrowRight", "Enter", "Enter", "Enter"]) await page.keyboard.press(key);
  }
  await page.getByText("51 cards").waitFor();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Shift+Enter");
  await legality(page).getByText("Legal to play").waitFor();
  await page.getByLabel("Deck name").fill("../<b>Dawn</b>");

  await page.reload();
  await page.getByText("Sideboard 1 of 10").waitFor();
  const curve = await page.getByRole("img", { name: /^Cost curve/ }).getAttribute("aria-label");
  const counts = [...curve.matchAll(/(\d+) cards? at/g)].map((found) => Number(found[1]));
  assert.equal(
    counts.reduce((sum, count) => sum + count),
    50,
  );
  await press(page, "Save");
  await page.getByText("Saved “../<b>Dawn</b>”").waitFor();

  await press(page, "Export");
  const saving = page.waitForEvent("download");
  await press(page, "Download");
  assert.match(readFileSync(await (await saving).path(), "utf8"), /^3 [^]*\nSideboard\n1 /);
  await checkScreen(page, "builder-export");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("radio", { name: "../<b>Dawn</b>", checked: true }).waitFor();
  await press(page, "Play the bot");
  await page.locator(".match .board .rail").first().waitFor();
});

test("a pasted or dropped list keeps what it can and names what it cannot", async (t) => {
  const page = await openBuilder(t);
  await press(page, "Import");
  await page.getByLabel("Paste a list").fill("3x aegis guardian\n2 Smokescren\nSB: 1 Last Stand");
  await press(page, "Import this list");
  const mending = page.getByRole("region", { name: "Your list" });
  await mending.getByText(/Line 2.*Smokescreen/).waitFor();
  assert.equal(await mending.getByRole("listitem").count(), 1);
  assert.match(await page.getByRole("list", { name: "Units" }).innerText(), /Aegis Guardian[^]*3/);
  assert.match(await page.getByRole("list", { name: "Sideboard" }).innerText(), /Last Stand/);
  await page.getByRole("searchbox").fill("AEGIS guard");
  await cardsOn(page).getByText("3 in deck").waitFor();
  assert.equal(await cardsOn(page).count(), 1);
  await checkScreen(page, "builder-import");

  await dropFile(page, "Smoke.txt", Buffer.from("\ufeff2 Smokescreen", "utf16le"));
  await press(page, "Discard");
  await page.getByRole("list", { name: "Tactics" }).getByText("Smokescreen").waitFor();
  assert.equal(await page.getByLabel("Deck name").inputValue(), "Smoke");
});

test("a Legions deck has bases and no sideboard, and a saved deck can be deleted", async (t) => {
  const page = await openBuilder(t);
  await page.getByLabel("Game").selectOption("Legions of Will");
  await page.getByRole("checkbox", { name: "Trap" }).waitFor();
  await press(page, "Open");
  await press(page, "Open Ember Host");
  await legality(page).getByText("Legal to play").waitFor();
  assert.equal(await page.locator(".deck-totals").innerText(), "40 cards");
  await checkScreen(page, "builder-legions");
  const bases = page.getByRole("list", { name: "Bases" });
  await bases
    .getByRole("button", { name: /^Remove/ })
    .first()
    .click();
  await legality(page).getByText(/bases/).waitFor();

  await press(page, "Save");
  await page.getByText("Saved “My Ember Host”").waitFor();
  await press(page, "Open");
  await page.getByText("40 cards · not legal").waitFor();
  await checkScreen(page, "builder-open");
  await press(page, "Delete My Ember Host");
  await press(page, "Delete");
  await page.getByRole("button", { name: "Open My Ember Host" }).waitFor({ state: "detached" });
});
