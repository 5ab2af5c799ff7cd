import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { press, verdictOf } from "./support/lobby.js";
import { BINARY, REPOSITORY, run } from "./support/nodes.js";
import { dropFile, openTable, checkScreen } from "./support/pages.js";

const golden = (name) => join(REPOSITORY, "tests/golden", `${name}.fdlog`);
const showing = (page, event) => page.locator(`.replay-board[data-event="${event}"]`).waitFor();
const scrubber = (page) => page.getByRole("slider", { name: "Event" });

/** Waits until one side's hand does, or does not, show card backs. */
function backsIn(page, side, state) {
  return page.locator(`.hand.${side} .card.back`).first().waitFor({ state });
}

test("`replay FILE` steps by event and by turn, from each point of view", async (t) => {
  const { events, names, winner } = await run(t, ["verify", golden("astra")]).next("verdict");
  const { page } = await openTable(t, ["replay", golden("astra")]);
  await verdictOf(page, "verified");
  await press(page, "Next turn");
  await page.keyboard.press("PageDown");
  assert.match(await scrubber(page).getAttribute("aria-valuetext"), /Turn 3$/);
  const event = Number(await scrubber(page).inputValue()) + 1;
  await page.keyboard.press("ArrowRight");
  await showing(page, event);

  await page.getByLabel("Show").selectOption("As a spectator saw it");
  for (const side of ["near", "far"]) await backsIn(page, side, "visible");
  await page.getByLabel("Show").selectOption("All cards");
  for (const side of ["near", "far"]) await backsIn(page, side, "detached");
  await page.getByLabel("Show").selectOption(`As ${names[1]} saw it`);
  await page.waitForURL(/guest$/);
  await page.getByLabel("Show").focus();
  await page.keyboard.press("ArrowLeft");
  await showing(page, event - 1);
  assert.equal(await page.getByLabel("Show").inputValue(), `As ${names[1]} saw it`);
  await page.locator(".hand.near .piece").first().click();
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(new RegExp(`/${event}/guest$`));
  await page.reload();
  await showing(page, event);
  await backsIn(page, "far", "visible");
  await backsIn(page, "near", "detached");
  assert.match(await page.locator(".rail.near").innerText(), new RegExp(names[1]));

  await scrubber(page).fill(String(events - 20));
  await showing(page, events - 20);
  await checkScreen(page, "replay-astra");
  await press(page, "Play");
  await showing(page, events - 1);
  const scores = (await page.locator(".transport-scores b").allInnerTexts()).map(Number);
  assert.ok(scores[winner] > scores[1 - winner], String(scores));
  await page
    .getByRole("img", { name: `Victory points over time, from 0 to ${scores[winner]}` })
    .waitFor();
});

test("a replay that notes its place just as it is left does not come back", async (t) => {
  const { page } = await openTable(t, ["replay", golden("astra")]);
  await verdictOf(page, "verified");
  await page.getByRole("button", { name: "Next turn" }).evaluate((next) => {
    const [waiting, realTimeout] = [[], window.setTimeout];
    window.setTimeout = (act) => waiting.push(act);
    next.click();
    window.setTimeout = realTimeout;
    window.location.hash = "#/replay";
    for (const act of waiting) act();
  });
  await page.getByRole("button", { name: "Choose a log…" }).waitFor();
});

test("a dropped log gets its verdict, and a cheated one opens at the offence", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("link", { name: "Replays" }).click();
  await page.getByRole("button", { name: "Choose a log…" }).waitFor();
  await checkScreen(page, "replay-chooser");
  const drop = (name) => dropFile(page, name, readFileSync(golden(name)));

  const { offence } = await run(t, ["verify", golden("cheated")]).next("verdict");
  await drop("cheated");
  await verdictOf(page, "cheated");
  await showing(page, offence);
  await page.getByText(`Event ${offence} is the offence`).waitFor();
  await checkScreen(page, "replay-cheated");
  await press(page, "Start");
  await showing(page, 0);
  await press(page, "Go to the offence");
  await showing(page, offence);

  await drop("unfinished");
  await verdictOf(page, "unfinished");
  const views = await page.getByLabel("Show").locator("option").allInnerTexts();
  assert.deepEqual(views, ["As a spectator saw it"]);

  await drop("best-of-three");
  await page.getByText("Game 1 · Turn 1").waitFor();
  await press(page, "End");
  await page.getByText(/Game [23] · Turn/).waitFor();
  await checkScreen(page, "replay-best-of-three");

  await drop("legions");
  await page.getByRole("img", { name: /^Bases destroyed/ }).waitFor();
  await page.locator(".board-legions .card").first().waitFor();

  await dropFile(page, "notes.txt", Buffer.from("not a log"));
  await verdictOf(page, "damaged");
  await page.getByRole("heading", { name: "This file holds no match to replay" }).waitFor();
  await checkScreen(page, "replay-damaged");
});

test("the page's verdict says all that the command says", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("link", { name: "Replays" }).click();
  await page.getByRole("button", { name: "Choose a log…" }).waitFor();
  for (const [name, verdict] of [
    ["custom-set", "verified"],
    ["cheated-in-audit", "cheated"],
  ]) {
    await dropFile(page, name, readFileSync(golden(name)));
    await verdictOf(page, verdict);
    await press(page, "Full verdict");
    const shown = (await page.getByRole("dialog").innerText()).toLowerCase();
    const printed = spawnSync(BINARY, ["verify", golden(name)], { encoding: "utf8" }).stdout;
    const [first, ...rows] = printed.toLowerCase().trimEnd().split("\n");
    // The last row names the file.
    const facts = [
      first.slice(verdict.length + 2),
      ...rows.slice(0, -1).map((row) => row.slice(11)),
    ];
    assert.ok(facts.length > 10);
    for (const fact of facts) assert.ok(shown.includes(fact), `${fact} is not in ${shown}`);
    await checkScreen(page, `verdict-${name}`);
    await page.keyboard.press("Escape");
  }
});
