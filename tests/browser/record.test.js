import assert from "node:assert/strict";
import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { freshFolder, LOOPBACK, REPOSITORY, run } from "./support/nodes.js";
import { dropFile, openPage, openTable, checkScreen } from "./support/pages.js";

const MARKUP = "<img src=x onerror=alert(1)> and a name that goes on and on";
const BOT = ["--bot", "greedy", ...LOOPBACK];

/** The first release's home: three finished matches and one that is not. Its relay is long gone. */
function livedInHome() {
  const home = freshFolder();
  cpSync(join(REPOSITORY, "tests/golden/0.1.0/home"), home, { recursive: true });
  writeFileSync(join(home, "settings.json"), '{"version": 1, "name": "Early Bird"}');
  return home;
}

function rows(page) {
  return page.getByRole("list", { name: "Matches" }).locator(".match-row");
}

async function awaitRows(page, count) {
  await rows(page).nth(count).waitFor({ state: "detached" });
  await rows(page)
    .nth(count - 1)
    .waitFor();
}

test("the record gives totals, and its rows, the filters and the pages narrow the list", async (t) => {
  const [home, rival] = [livedInHome(), freshFolder()];
  await run(t, ["id", "--name", MARKUP], rival).next("id");
  const hosting = run(t, ["host", "--deck", "unity", ...BOT], rival);
  const { invite } = await hosting.next("invite");
  await run(t, ["join", invite, "--deck", "blood-pact", ...BOT], home).next("verdict");
  const { page } = await openTable(t, [], home);
  await awaitRows(page, 5);
  await checkScreen(page, "lobby-matches");

  await press(page, "Your record");
  const opponents = page.getByRole("table", { name: "By opponent" });
  assert.match(await opponents.innerText(), /The practice bot\s+0\s+1\s+0\s+0/);
  assert.match(await page.getByRole("table", { name: "By deck" }).innerText(), /Zoë/);
  await checkScreen(page, "record");
  await page.getByLabel("Count practice").uncheck();
  await opponents.getByText("The practice bot").waitFor({ state: "detached" });
  await opponents.getByRole("button", { name: MARKUP }).click();
  await awaitRows(page, 1);
  await checkScreen(page, "lobby-narrowed");
  await page.getByLabel("Of which game").selectOption("Legions of Will");
  await page.getByText("No stored match fits.").waitFor();
  await page.getByRole("button", { name: /^Stop showing only/ }).click();
  await awaitRows(page, 1);
  await page.getByLabel("Of which game").selectOption("Any game");
  await page.getByLabel("Which matches").selectOption("To resume");
  await rows(page).getByRole("button", { name: "Resume" }).waitFor();
  await awaitRows(page, 1);

  for (let copy = 0; copy < 30; copy++) {
    copyFileSync(join(REPOSITORY, "tests/golden/astra.fdlog"), join(home, `matches/${copy}.fdlog`));
  }
  await page.getByLabel("Which matches").selectOption("All matches");
  await page.getByText("1–30 of 35").waitFor();
  await page.getByRole("button", { name: "Older" }).dblclick();
  await page.getByText("31–35 of 35").waitFor();
  await rows(page).getByRole("button", { name: "Replay" }).first().click();
  await page.locator(".replay .verdict").first().waitFor();
  await page.goBack();
  await page.getByText("31–35 of 35").waitFor();
  await checkScreen(page, "lobby-paged");
});

test("dead invites go only when asked twice, and a stale tab removes nothing else", async (t) => {
  const home = freshFolder();
  for (let offer = 0; offer < 4; offer++) {
    const hosting = run(t, ["host", "--deck", "unity", ...BOT], home);
    await hosting.next("invite");
    await hosting.kill();
  }
  const { node, page } = await openTable(t, [], home);
  const stale = await openPage(t, node.url);
  await awaitRows(stale, 4);
  await checkScreen(page, "lobby-dead-invites");
  await stale.getByRole("button", { name: "Remove…" }).first().click();

  await page.getByRole("button", { name: "Remove…" }).last().dblclick();
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(readdirSync(join(home, "matches")).length, 4 * 4);
  await page.getByRole("button", { name: "Remove…" }).last().click();
  await press(page, "Remove");
  await awaitRows(page, 3);

  await page.getByRole("button", { name: "Resume" }).first().click();
  await page.getByRole("textbox", { name: "Send this invite" }).waitFor();
  await press(stale, "Remove");
  await stale.getByText("was not removed: it is open now").waitFor();
  await press(stale, "Remove 2 unanswered offers…");
  await press(stale, "Remove");
  await awaitRows(stale, 1);
  await stale.getByRole("link", { name: "Return" }).waitFor();
});

test("a key moves to another computer, where a broken file is named and stops nothing", async (t) => {
  const { page: old } = await openTable(t, [], livedInHome());
  await old.getByRole("button", { name: /^Settings/ }).click();
  await checkScreen(old, "settings-export");
  await press(old, "Export…");
  const asking = old.getByRole("dialog", { name: "Export your secret key?" });
  assert.match(await asking.innerText(), /3 finished matches[^]*leaves out 1 [^]*secret key/);
  await checkScreen(old, "export");
  const saving = old.waitForEvent("download");
  await press(old, "Save the file");
  const saved = await saving;
  const [name, file] = [saved.suggestedFilename(), readFileSync(await saved.path())];

  const home = freshFolder();
  writeFileSync(join(home, "settings.json"), "");
  const { page } = await openTable(t, [], home);
  await page.getByText(/settings\.json: it is empty/).waitFor();
  await checkScreen(page, "lobby-warning");
  await dropFile(page, name, file.subarray(0, 9000));
  await page.getByText("or it is cut short").waitFor();
  await dropFile(page, name, file);
  await press(page, "Cancel");
  const untouched = ["identity.key", "settings.json", "table.lock", "table.url"];
  assert.deepEqual(readdirSync(home).sort(), untouched);

  await dropFile(page, name, file);
  await page.getByText("which has played no match here").waitFor();
  await checkScreen(page, "import");
  await page.getByRole("button", { name: "Import and switch key" }).dblclick();
  await page.getByText("Added 2 decks and 3 finished matches").waitFor();
  await checkScreen(page, "imported");
  await press(page, "Done");
  await page.getByRole("button", { name: "Settings: Early Bird" }).waitFor();
  await page.getByRole("radio", { name: "Zoë", checked: true }).waitFor();
  await awaitRows(page, 3);
  assert.equal(await page.getByText("it is empty").count(), 0);
});
