// On a phone, nothing that a player has begun is hidden or dropped: a match, an invite, a name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, resize, SIDEWAYS, TOUCH } from "./support/fit.js";
import { press, resign, setName, verdictOf } from "./support/lobby.js";
import { startTable } from "./support/nodes.js";
import { checkScreen, openPage } from "./support/pages.js";

async function openPhone(t) {
  return openPage(t, (await startTable(t)).url, TOUCH);
}

test("the lobby's top leads to a match, and its replay back to its result", async (t) => {
  const page = await openPhone(t);
  const strip = page.getByRole("list", { name: "Under way" });
  await press(page, "Play the bot");
  await page.locator(".match .board .rail").first().waitFor();
  await press(page, "Menu");
  await press(page, "Back to the lobby");
  await strip.getByText(/(your|their) move/).waitFor();
  assert.match(await strip.innerText(), /Against Normal bot/);
  await assertFits(page, [".ongoing .button"]);
  await checkScreen(page, "lobby-ongoing");

  await press(page, "Close");
  await strip.getByText("unfinished").waitFor();
  await page.getByLabel("Which matches").selectOption("Won");
  await page.getByText("No stored match fits").waitFor();
  await press(page, "Go on");
  await resign(page);
  await verdictOf(page, "verified");
  const result = await page.locator(".verdict").innerText();
  assert.match(result, /Normal bot won by resignation\s+Winner\s+Normal bot\s+Decks/);

  await press(page, "Watch the replay");
  await page.waitForURL(/replay\/\w+\/\d+\/host\//);
  await page.reload();
  await page.getByRole("link", { name: "Back to the result" }).click();
  await page.getByRole("heading", { name: "Defeat" }).waitFor();
});

test("Settings shows its error, asks about an unsaved name and keeps an invite", async (t) => {
  const page = await openPhone(t);
  const invite = page.getByRole("textbox", { name: "Invite" });
  await invite.fill("facedown1pasted");
  await setName(page, "Ada");
  assert.equal(await invite.inputValue(), "facedown1pasted");

  await resize(page, SIDEWAYS);
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("textbox", { name: "Relays" }).fill("relay.example");
  await page.getByRole("textbox", { name: "Your name" }).fill("Bea");
  await press(page, "Save");
  const problem = await page.getByRole("dialog").getByRole("alert").boundingBox();
  const save = await page.getByRole("button", { name: "Save", exact: true }).boundingBox();
  assert.ok(problem.y > 0 && problem.y + problem.height <= save.y, JSON.stringify(problem));
  await page.keyboard.press("Escape");
  await press(page, "Change it");
  await page.getByRole("button", { name: "Settings: Bea" }).waitFor();
});

test("saving a deck that is not legal leaves the lobby's choice alone", async (t) => {
  const page = await openPhone(t);
  await page.getByRole("radio", { name: "Unity" }).check();
  await page.getByRole("link", { name: "Decks" }).click();
  await page.getByRole("textbox", { name: "Deck name" }).fill("Half done");
  await press(page, "Save");
  await page.getByText("Saved “Half done”").waitFor();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  assert.ok(await page.getByRole("radio", { name: "Unity" }).isChecked());
});
