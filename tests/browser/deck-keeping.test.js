// Nothing that was typed or built is lost to a reload, a second tab, a closed tab or a restart.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  chooseFiles,
  importList,
  openBuilder,
  openDeck,
  saveAs,
  saved,
  savedSizes,
  until,
} from "./support/builder.js";
import { press } from "./support/lobby.js";
import { freshFolder, REPOSITORY, run, startTable } from "./support/nodes.js";
import { openPage, openTable } from "./support/pages.js";

const data = (name) => readFileSync(join(REPOSITORY, "engine/data/astra", name), "utf8");
const UNITY = data("unity.txt");
const totals = (page) => page.locator(".deck-totals");
const legality = (page) => page.getByRole("status", { name: "Legality" });
const addOne = (page, card) => press(page, `Add ${card} to the deck`);

test("a custom set is kept with its name and decks, and can be removed", async (t) => {
  const { node, page } = await openTable(t);
  const buffer = Buffer.from(data("cards-1.ron").replace("Assimilating Abomination", "Tin Ogre"));
  const file = { name: "house rules.ron", mimeType: "text/plain", buffer };
  await page.getByRole("radio", { name: "Legions of Will" }).check();
  await press(page, "Custom sets…");
  await chooseFiles(page, "Load a custom card set…", file);
  await page.getByRole("combobox", { name: "Game", exact: true }).waitFor();
  await page.getByRole("link", { name: "Build a deck" }).click();
  await importList(page, "3 Tin Ogre\n2 Enrage");
  await saveAs(page, "Ogres");
  await saved(page, "Ogres");
  await node.kill();

  const again = await startTable(t, [], node.home);
  const builder = await openBuilder(t, again);
  assert.match(await builder.locator("option:checked").innerText(), /^house rules/);
  await openDeck(builder, "Ogres");
  await totals(builder).getByText("5 cards").waitFor();

  const lobby = await openPage(t, again.url);
  await lobby.getByRole("radio", { name: "Ogres" }).waitFor();
  await press(lobby, "Custom sets…");
  await press(lobby, "Rename house rules");
  await lobby.getByLabel("New name").fill("Fridays");
  await press(lobby, "Rename");
  await press(lobby, "Remove Fridays");
  await lobby.getByText("You keep the 1 deck").waitFor();
  await press(lobby, "Remove");
  await lobby.getByRole("list", { name: "On this device" }).waitFor({ state: "detached" });
  await press(lobby, "Close");
  await lobby.getByRole("radio", { name: "Echoes of Astra", checked: true }).waitFor();
  await lobby.getByRole("radio", { name: "Unity" }).waitFor();
  assert.equal(await lobby.getByRole("radio", { name: "Ogres" }).count(), 0);

  await press(lobby, "Custom sets…");
  await chooseFiles(lobby, "Load a custom card set…", file);
  await lobby.getByRole("radio", { name: "Ogres" }).waitFor();
});

test("Save keeps the cards of a deck that the chosen set lacks", async (t) => {
  const home = freshFolder();
  const file = join(home, "decks/astra/deck-Old.txt");
  mkdirSync(join(file, ".."), { recursive: true });
  writeFileSync(file, "2 Enrage\n3 Tin Ogre\n\nSideboard\n1 Tin Troll\n");
  const page = await openBuilder(t, await startTable(t, [], home));
  await openDeck(page, "Old");
  await addOne(page, "Enrage");
  await page.getByText("First mend the lines").waitFor();
  await press(page, "Save");
  await saved(page, "Old");
  assert.equal(readFileSync(file, "utf8"), "2 Enrage\n3 Tin Ogre\n\nSideboard\n1 Tin Troll\n");
});

test("the lobby marks a deck whose file has notes", async (t) => {
  const home = freshFolder();
  mkdirSync(join(home, "decks/astra"), { recursive: true });
  writeFileSync(join(home, "decks/astra/deck-Cut.txt"), `${data("unity.txt")}Sideboard (2)`);
  const { page } = await openTable(t, [], home);
  const box = page.locator(".deck-box", { hasText: "1 note" });
  assert.match(await box.innerText(), /Cut/);
  assert.match(await box.getAttribute("title"), /"Sideboard \(2\)" disagrees/);
});

test("a stale tab asks before it saves, and case makes no second deck", async (t) => {
  const node = await startTable(t);
  const first = await openBuilder(t, node);
  await importList(first, "1 Enrage");
  await saveAs(first, "Burn");
  await saved(first, "Burn");
  await until(node, "sets/astra/drafts", (drafts) => drafts.length === 0);
  const second = await openBuilder(t, node);
  await openDeck(second, "Burn");
  await addOne(second, "Enrage");
  await saveAs(second, "burn");
  await saved(second, "burn");
  assert.deepEqual(await savedSizes(node), { burn: 2 });

  await press(first, "Save");
  await first.getByRole("dialog", { name: "This deck has changed" }).waitFor();
  assert.deepEqual(await savedSizes(node), { burn: 2 });
  await press(first, "Keep both");
  await saved(first, "Burn (2)");
  assert.deepEqual(await savedSizes(node), { burn: 2, "Burn (2)": 1 });

  await saveAs(first, "BURN");
  await press(first, "Rename");
  await press(first, "Replace it");
  await saved(first, "BURN");
  assert.deepEqual(await savedSizes(node), { BURN: 1 });

  await press(first, "Open");
  await press(first, "Rename BURN");
  await first.getByLabel("New name").fill("Я".repeat(40));
  await press(first, "Rename");
  assert.match(await first.getByRole("dialog").getByRole("alert").innerText(), /by 8 characters/);
  await first.getByLabel("New name").fill("Огонь");
  await press(first, "Rename");
  await first.getByRole("button", { name: "Open Огонь" }).waitFor();
  assert.deepEqual(await savedSizes(node), { Огонь: 1 });
  assert.equal(await first.getByLabel("Deck name").inputValue(), "Огонь");
});

test("two tabs' unsaved decks both outlast the tabs and the node", async (t) => {
  const node = await startTable(t);
  const sizesAre = (wanted) =>
    until(node, "sets/astra/drafts", (drafts) => {
      const sizes = drafts.map(({ name, main }) => `${name} ${main.length}`);
      return String(sizes.sort()) === wanted;
    });
  const first = await openBuilder(t, node);
  await importList(first, "Name: One\n1 Enrage");
  await sizesAre("One 1");
  const [second] = await Promise.all([
    first.context().waitForEvent("page"),
    first.evaluate(() => window.open(location.href, "_blank", "noopener")),
  ]);
  await second.getByLabel("Deck name").fill("Taken up");
  await sizesAre("One 1,Taken up 1");
  await addOne(first, "Enrage");
  await sizesAre("One 2,Taken up 1");
  await second.getByLabel("Deck name").fill("Two");
  await sizesAre("One 2,Two 1");
  await node.kill();
  await addOne(first, "Enrage");
  await first.getByText("Closing this tab would lose your changes").waitFor();

  const page = await openBuilder(t, await startTable(t, [], node.home));
  assert.equal(await page.getByLabel("Deck name").inputValue(), "Two");
  await press(page, "Open");
  await press(page, "Go on with One");
  await totals(page).getByText("2 cards").waitFor();
  await press(page, "Open");
  await page.getByRole("button", { name: "Go on with Two" }).waitFor();
});

test("a list is not legal until each typo is mended, and exports whole", async (t) => {
  const node = await startTable(t);
  const page = await openBuilder(t, node);
  const list = `${UNITY}\nSideboard\n1 Sylvan Traine\n2 Qwxzzy\n`;
  await importList(page, list);
  await legality(page).getByText("Not legal yet").waitFor();
  await press(page, "Export");
  assert.equal(await page.getByRole("textbox", { name: "List", exact: true }).inputValue(), list);
  await press(page, "Close");

  await page.reload();
  await press(page, "Use “Sylvan Trainee”");
  await page.getByText("1 thing to mend").waitFor();
  await legality(page).getByText("Not legal yet").waitFor();
  await page.getByRole("button", { name: /^Edit line/ }).click();
  await page.keyboard.insertText("2 Aegis Defender");
  await legality(page).getByText("Legal to play").waitFor();
  await totals(page).getByText("Sideboard 3 of 10").waitFor();
  await saveAs(page, "Mended");
  await saved(page, "Mended");
  const deck = await run(t, ["deck", "check", "mended"], node.home).next("deck");
  assert.equal(deck.legal, true);
  assert.match(JSON.stringify(deck.side), /Sylvan Trainee/);

  // AstraBuilder takes nothing but a count and a name on each line.
  await press(page, "Export");
  await page.getByRole("radio", { name: "AstraBuilder" }).check();
  await page.getByText("leaves out 3 cards").waitFor();
  const exported = await page.getByRole("textbox", { name: "List", exact: true }).inputValue();
  const lines = (text) => text.trim().split("\n").sort();
  assert.deepEqual(lines(exported), lines(UNITY));
});

test("the builder says how a doubtful list was read, and names a file that it cannot read", async (t) => {
  const page = await openBuilder(t, await startTable(t));
  await importList(page, `${UNITY}\n2 Aegis Defender\n`);
  await legality(page).getByText("read the 2 cards after this gap as the sideboard").waitFor();
  await totals(page).getByText("Sideboard 2 of 10").waitFor();

  await press(page, "Import");
  await page.getByLabel("Paste a list").fill("<cockatrice_deck>\n</cockatrice_deck>");
  await press(page, "Import this list");
  await page.getByText("this is a Cockatrice deck").first().waitFor();
});

test("a player's name that is too long says by how much", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("textbox", { name: "Your name" }).fill("ж".repeat(40));
  await press(page, "Save");
  assert.match(await page.getByRole("dialog").getByRole("alert").innerText(), /by 8 characters/);
});
