import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { choose, connect, host, press, resign, setName, verdictOf } from "./support/lobby.js";
import { LOOPBACK, REPOSITORY, run } from "./support/nodes.js";
import { checkScreen, dropFile, openTable } from "./support/pages.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("one click starts practice, whose log is listed, verifies and can be played again", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("radio", { name: "Blood Pact" }).waitFor();
  await checkScreen(page, "lobby-empty");
  await press(page, "Play the bot");
  await page.locator(".match[data-prompt]:not([data-prompt=''])").waitFor();
  await resign(page);
  await verdictOf(page, "verified");
  await press(page, "Back to the lobby");

  const row = page.getByRole("listitem").filter({ hasText: "Lost to" });
  assert.match(await row.innerText(), /verified[^]*practice/);
  const saving = page.waitForEvent("download");
  await row.getByRole("button", { name: "Save log" }).click();
  const checked = await run(t, ["verify", await (await saving).path()]).next("verdict");
  assert.equal(checked.verdict, "verified");

  await row.getByRole("button", { name: "Rematch" }).click();
  await page.locator(".match[data-prompt]:not([data-prompt=''])").waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "Return" }).waitFor();
  await checkScreen(page, "lobby");
});

test("a guest sees the terms, a spectator watches, and a killed node resumes", async (t) => {
  const [north, south, watcher] = [await openTable(t), await openTable(t), await openTable(t)];
  await setName(north.page, MARKUP);
  await choose(north.page, "Legions of Will");
  await choose(north.page, "Mire Court");
  await checkScreen(north.page, "lobby-legions");
  const hosting = north.page.getByRole("region", { name: "Host" });
  await hosting.getByLabel("Match").selectOption("Best of 3");
  await hosting.getByLabel("Clock").selectOption("10 minutes");
  await hosting.getByLabel("Allow spectators").check();
  const invite = await host(north.page);
  const forSpectators = north.page.getByRole("textbox", { name: "Invite for spectators" });
  const watchInvite = await forSpectators.inputValue();
  await north.page.getByText("⚠").waitFor();
  await checkScreen(north.page, "inviting");

  await connect(south.page, `Here you go:\n${invite} see you there`);
  await south.page.getByRole("heading", { name: `${MARKUP} invites you to play` }).waitFor();
  await south.page.reload();
  const terms = south.page.getByRole("list", { name: "Terms" });
  assert.deepEqual((await terms.innerText()).split("\n"), [
    "Legions of Will",
    "Best of 3",
    "10 minutes a move",
    "Take-backs",
    "Spectators allowed",
  ]);
  await checkScreen(south.page, "offer");
  await press(south.page, "Accept and play");
  await north.page.locator(".match .board").waitFor();
  await connect(watcher.page, watchInvite);
  await watcher.page.locator(".match .board").waitFor();

  await south.node.kill();
  await south.page.getByRole("alert").getByText("facedown is not running").waitFor();
  const { page: again } = await openTable(t, [], south.node.home);
  await press(again, "Resume");
  await resign(again);
  for (const page of [again, north.page, watcher.page]) await verdictOf(page, "verified");
  await watcher.page.getByRole("heading", { name: `${MARKUP} wins` }).waitFor();
});

test("a host approves who sits down at a table on the local network", async (t) => {
  // On loopback nothing is announced, so the knock is put into the host's snapshot here.
  const { page } = await openTable(t);
  const key = "ab".repeat(32);
  await page.route("**/sittings/1?*", async (route) => {
    const json = await (await route.fetch({ timeout: 0 })).json();
    json.snapshot.knocks = [{ key, name: MARKUP }];
    await route.fulfill({ json });
  });
  await host(page);
  await page.getByText(`${MARKUP} asks to sit down`).waitFor();
  await checkScreen(page, "knock");
  const answering = page.waitForRequest("**/commands");
  await press(page, "Let in");
  assert.deepEqual((await answering).postDataJSON(), { type: "approve", key, admit: true });
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a host whose invite is only local can host again over the internet", async (t) => {
  // The node itself stays on loopback, as its --listen says.
  const { page } = await openTable(t);
  await host(page);
  const hosting = page.waitForRequest("**/rematch");
  const closing = page.waitForResponse((response) => response.request().method() === "DELETE");
  await press(page, "Host over the internet");
  assert.equal((await hosting).postDataJSON().reach.internet, true);
  await closing;
  await page.getByRole("textbox", { name: "Send this invite" }).waitFor();
  await press(page, "Close the table");
  await page.getByText("Your matches will be listed here").waitFor();
});

test("a guest is warned of a custom set, whose text stays text", async (t) => {
  const [north, south] = [await openTable(t), await openTable(t)];
  const source = readFileSync(join(REPOSITORY, "engine/data/astra/cards-1.ron"), "utf8");
  const buffer = Buffer.from(source.replace("Assimilating Abomination", MARKUP));
  const choosing = north.page.waitForEvent("filechooser");
  await press(north.page, "Custom sets…");
  await press(north.page, "Load a custom card set…");
  await (await choosing).setFiles({ name: "cards.ron", mimeType: "text/plain", buffer });
  await north.page.getByRole("combobox", { name: "Game", exact: true }).waitFor();

  await connect(south.page, await host(north.page));
  await south.page.getByText("The host wrote or changed this set").waitFor();
  await checkScreen(south.page, "offer-custom");
  await south.page.getByRole("link", { name: "Build a deck" }).click();
  await south.page.getByRole("button", { name: MARKUP }).waitFor();
  await south.page.goBack();
  await press(south.page, "Accept and play");
  await north.page.locator(".match .board").waitFor();
});

test("an overlay's mistakes stay on screen, and its changes are in the offer", async (t) => {
  const [north, south] = [await openTable(t), await openTable(t)];
  /** @param {string} ban */
  async function load(ban) {
    const buffer = Buffer.from(`Overlay(base: "legions-1",\n ban: ["${ban}"])`);
    const choosing = north.page.waitForEvent("filechooser");
    await press(north.page, "Load a custom card set…");
    await (await choosing).setFiles({ name: "league.ron", mimeType: "text/plain", buffer });
  }
  await press(north.page, "Custom sets…");
  await load("Mop Room");
  const refusal = north.page.getByRole("dialog", { name: "The set does not load" });
  assert.match(await refusal.innerText(), /line 2, column 8: .*did you mean "Map Room"/);
  await checkScreen(north.page, "set-mistakes");
  await north.page.keyboard.press("Escape");
  await load("Map Room");
  await north.page.getByRole("combobox", { name: "Game", exact: true }).waitFor();

  await connect(south.page, await host(north.page));
  await south.page.getByText('"Map Room" is banned').waitFor();
});

test("a dropped overlay gives its warnings, and hides no difference and no deck", async (t) => {
  const [north, south] = [await openTable(t), await openTable(t)];
  const facts = "affinity: Lux, rarity: Rare, cost: 1, kind: Unit(1, 1, 1)";
  const added = [..."ABCDEFGHI"].map((it) => `Card(id: "N${it}", name: "New ${it}", ${facts})`);
  const change = '(name: "Ragetusk", abilities: [On(Flip, [Float(1)])])';
  const overlay = `Overlay(base: "astra-1", ban: ["Enrage"], add: [${added}],\nchange: [${change}])`;
  await north.page.locator(".deck-box").first().waitFor();
  await dropFile(north.page, "league.ron", Buffer.from(overlay));
  const warnings = north.page.getByRole("dialog", { name: "The set loads, with warnings" });
  assert.match(await warnings.innerText(), /line 2: Ragetusk/);
  await north.page.keyboard.press("Escape");
  const spoilt = north.page.locator(".deck-box", { hasText: "Not legal" });
  assert.match(await spoilt.getAttribute("title"), /"Enrage" is banned/);

  await connect(south.page, await host(north.page));
  await south.page.getByText("And 3 more differences").click();
  await south.page.getByRole("listitem").getByText('"Enrage" is banned').waitFor();
  await checkScreen(south.page, "offer-overlay");
});

test("bad input gets its cause, and choices outlast the node", async (t) => {
  const { node, page } = await openTable(t);
  await connect(page, "hello");
  assert.match(await page.getByRole("alert").innerText(), /not an invite/);
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("textbox", { name: "Relays" }).fill("relay.example");
  await press(page, "Save");
  assert.match(await page.getByRole("dialog").getByRole("alert").innerText(), /relay\.example/);
  await checkScreen(page, "settings");
  await page.keyboard.press("Escape");

  const saving = page.waitForResponse("**/preferences");
  await choose(page, "Unity");
  await saving;
  await node.kill();
  const { page: again } = await openTable(t, [], node.home);
  await again.getByRole("radio", { name: "Unity", checked: true }).waitFor();
});

test("`join` without a bot opens the table at the match", async (t) => {
  const bot = run(t, ["host", "--deck", "unity", "--bot", "random", ...LOOPBACK]);
  const { invite } = await bot.next("invite");
  const { page } = await openTable(t, ["join", invite, "--deck", "blood-pact"]);
  await resign(page);
  await verdictOf(page, "verified");
  assert.equal((await bot.next("verdict")).winner, 0);
});
