// Undoing a signed play: asking, answering, and what the board, the history and a replay then show.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { playUnit, reachMain, STAGED } from "./support/crowd.js";
import { assertFits, TOUCH } from "./support/fit.js";
import { press, resign, sees } from "./support/lobby.js";
import { freshFolder, startTable } from "./support/nodes.js";
import { checkScreen, openPage } from "./support/pages.js";
import { setUpByKeyboard } from "./support/people.js";
import { listOf, Player, seatPlayers } from "./support/player.js";

const HAND = ".hand.near .piece";
const NAMES = [..."ABCDEFGHIJKLMNOPQ"].map((letter) => `Recruit ${letter}`);
const FREE_UNITS = listOf(3, NAMES);
const CARDS = ["--cards", writeCardSet()];

/** Any hand can play these, and they draw nothing, since no take-back crosses a draw. */
function writeCardSet() {
  const facts = "affinity: Lux, rarity: Common, cost: 0, kind: Unit(1, 2, 0)";
  const cards = NAMES.map((name, index) => `Card(id: "T${index}", name: "${name}", ${facts})`);
  const file = join(freshFolder(), "cards.ron");
  writeFileSync(file, `CardSet(format: 1, cards: [${cards}])`);
  return file;
}

async function deploy(player, nth = 1) {
  await playUnit(player);
  await player.page
    .locator(STAGED)
    .nth(nth - 1)
    .waitFor();
  await player.question();
}

test("a take-back is granted, is refused and lapses", async (t) => {
  const decks = [FREE_UNITS, FREE_UNITS];
  const players = await seatPlayers(t, "astra", decks, [...CARDS, "--take-backs"]);
  const [asker, judge] = await setUpByKeyboard(players);
  await asker.question();
  await deploy(asker);
  const held = await asker.count(HAND);
  async function ask() {
    await asker.page.keyboard.press("Control+z");
    await press(asker.page, "Ask to undo");
    await sees(asker.page, "You have asked for a take-back");
    await judge.page.getByRole("button", { name: "Answer…" }).dblclick();
  }

  await t.test("the opponent reads what would be undone, and allows it", async () => {
    await ask();
    const question = await judge.page.getByRole("dialog").innerText();
    assert.match(question, /• (North|South) plays (Recruit .)[^]*still know of \2/);
    assert.match(await judge.page.title(), /take-back/);
    await checkScreen(judge.page, "take-back-asked");
    await press(judge.page, "Allow");
    for (const player of players) {
      await player.page.locator(".history .told-take-back").waitFor();
      assert.match(await player.page.locator(".history .undone").first().innerText(), /Recruit/);
      assert.equal(await player.count(".astra-unit, .last-played"), 0);
    }
    assert.equal(await asker.count(HAND), held + 1);
    await checkScreen(asker.page, "taken-back");
  });

  await t.test("a refusal leaves the board as it is", async () => {
    await deploy(asker);
    await ask();
    await press(judge.page, "Refuse");
    await sees(asker.page, /(North|South) refused the take-back/);
    assert.equal(await asker.count(STAGED), 1);
  });

  await t.test("an answer that comes after the game has moved on undoes nothing", async () => {
    await deploy(asker, 2);
    await ask();
    await asker.say("end-turn");
    await sees(judge.page, "has lapsed");
    await press(judge.page, "Allow");
    await sees(judge.page, "no longer open");
    assert.equal(await judge.count(".history .told-take-back"), 1);
  });

  await t.test("the replay marks what was undone", async () => {
    await resign(judge.page);
    await press(judge.page, "Watch the replay");
    await judge.page.locator(".story").waitFor();
    await judge.page.keyboard.press("End");
    await judge.page.locator(".story .story-take-back").waitFor();
    assert.match(await judge.page.locator(".story .undone").first().innerText(), /Recruit/);
    await checkScreen(judge.page, "replay-take-back");
  });
});

test("the practice bot grants an undo at once, on a phone and with motion", async (t) => {
  const home = freshFolder();
  mkdirSync(join(home, "decks/astra"), { recursive: true });
  writeFileSync(join(home, "decks/astra/deck-free.txt"), FREE_UNITS);
  const moving = { ...TOUCH, reducedMotion: "no-preference" };
  const page = await openPage(t, (await startTable(t, CARDS, home)).url, moving);
  const player = new Player({ page });
  await page.getByRole("combobox", { name: "Bot" }).selectOption({ index: 0 });
  await page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
  await press(page, "Play the bot");
  await reachMain(player);
  await deploy(player);
  const held = await player.count(HAND);
  const banner = page
    .locator(".turn-banner", { hasText: "Taken back" })
    .waitFor({ state: "attached" });
  await Promise.all([banner, page.getByRole("button", { name: "Undo" }).tap()]);
  await page.locator(STAGED).waitFor({ state: "detached" });
  assert.equal(await player.count(HAND), held + 1);
  await assertFits(page, [".undo", ".end-turn"]);
  await checkScreen(page, "practice-undone");
});
