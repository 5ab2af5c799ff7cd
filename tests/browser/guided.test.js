// The guided games, the rules on one screen, and the lobby's way to them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, SIDEWAYS, TOUCH } from "./support/fit.js";
import { followCoach, RING } from "./support/learner.js";
import { choose, press, resign } from "./support/lobby.js";
import { startTable } from "./support/nodes.js";
import { openPage, openTable, checkScreen } from "./support/pages.js";
import { Player } from "./support/player.js";

const welcomeOn = (page) => page.getByRole("region", { name: "New here?" });
const inLobby = (page) => page.getByRole("button", { name: "Play the bot" }).waitFor();
const coachSays = (page) => page.locator(".coach-words").textContent();

/** A newcomer on a phone, whose rival does not pause. */
async function newcomer(t, options) {
  const node = await startTable(t);
  const page = await openPage(t, node.url, options);
  await page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
  return new Player({ page, node, byTouch: true });
}

async function assertOneScreen(page, title) {
  const rules = page.getByRole("dialog", { name: `Rules of ${title}` });
  await rules.getByText("Goal.").waitFor();
  await assertFits(page, [".rules-summary > p"]);
  await rules.getByRole("button", { name: "Close" }).click();
}

test("astra: the guided game is won by touch, and leaves nothing in the record", async (t) => {
  const player = await newcomer(t, TOUCH);
  const { page } = player;
  await assertFits(page);
  await press(page, "Learn Echoes of Astra");
  await page.getByRole("button", { name: "Next" }).waitFor();
  await assertFits(page, [".coach-words", ".coach .button"]);
  const heard = await followCoach(player);
  for (const topic of [/20 victory points/, /supply/, /attack/, /defends/, /Counter/, /face down/])
    assert.match(heard, topic);
  assert.equal(await page.locator(".sheet.ending h2").textContent(), "Victory");
  assert.match(await page.locator(".rail.near .plate").textContent(), /20\s*\/ 20 VP/);

  await press(page, "Read the rules");
  await assertOneScreen(page, "Echoes of Astra");
  await press(page, "Back to the lobby");
  await page.getByRole("button", { name: "Guided game", exact: true }).waitFor();
  assert.equal(await welcomeOn(page).count(), 0);
  assert.doesNotMatch(await page.locator(".lobby").textContent(), /Rival|Return/);
});

test("legions: strays, a reload and a trip to the lobby do not lose the learner", async (t) => {
  const player = await newcomer(t, { ...TOUCH, viewport: SIDEWAYS });
  const { page } = player;
  await press(page, "Learn Legions of Will");
  let heard = await followCoach(player, /Go to battle.*Go to battle/);
  await page.getByText(/Units attack bases/).waitFor();
  const [asked, answers] = [await player.prompt(), player.recordAnswers()];
  const before = await coachSays(page);

  for (const stray of [".hand.near .piece", ".realm.near .dormant", ".realm.far .standing"]) {
    await player.click(stray);
    await page.keyboard.press("Escape");
  }
  for (const key of "DEPBT") await page.keyboard.press(key);
  await page.reload();
  await page.locator(RING).waitFor();
  await press(page, "Menu");
  await press(page, "Back to the lobby");
  await inLobby(page);
  assert.doesNotMatch(await page.locator(".lobby").textContent(), /Rival/);
  await press(page, "Continue the guided game");
  await page.locator(RING).waitFor();
  assert.deepEqual([await player.prompt(), await coachSays(page), answers], [asked, before, []]);

  // A play that is taken back halfway is simply taught again.
  heard += await followCoach(player, /Tap “Activate Blast Mine”/);
  await page.locator('.match[data-question="target"]:not([data-prompt=""])').waitFor();
  await player.say("cancel");
  heard += await followCoach(player);
  for (const topic of [/none left standing/, /resource/, /Block/, /die/, /respond/, /face down/])
    assert.match(heard, topic);
  assert.equal(await page.locator(".sheet.ending h2").textContent(), "Victory");
  assert.equal(await player.count(".realm.far .base.standing"), 0);
});

test("the welcome gives way to someone who has played, and the rules stay at hand", async (t) => {
  const { page } = await openTable(t);
  await welcomeOn(page).waitFor();
  await checkScreen(page, "welcome");
  await choose(page, "Legions of Will");
  await page.getByRole("group", { name: "Echoes of Astra" }).getByText("Rules").click();
  await page.getByRole("dialog", { name: "Rules of Echoes of Astra" }).press("Escape");
  await press(page, "Play the bot");
  await press(page, "Help");
  await press(page, "The rules on one screen");
  await page.getByRole("dialog", { name: "Rules of Legions of Will" }).press("Escape");
  await page.keyboard.press("Escape");
  await resign(page);
  await press(page, "Back to the lobby");
  await inLobby(page);
  assert.equal(await welcomeOn(page).count(), 0);
  await press(page, "Rules");
  await page.getByRole("dialog", { name: "Rules of Legions of Will" }).waitFor();
});

test("a welcome that is turned down stays away after a restart", async (t) => {
  const node = await startTable(t);
  const page = await openPage(t, node.url, TOUCH);
  await page.getByRole("group", { name: "Legions of Will" }).getByText("Rules").click();
  await assertOneScreen(page, "Legions of Will");
  await Promise.all([page.waitForResponse("**/preferences"), press(page, "No thanks")]);
  await node.kill();
  await page.goto((await startTable(t, [], node.home)).url);
  await page.getByRole("button", { name: "Guided game" }).waitFor();
  assert.equal(await welcomeOn(page).count(), 0);
});
