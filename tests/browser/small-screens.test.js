// Every screen fits a phone, either way up, and a tablet.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { longPress, readEnlarged } from "./support/finger.js";
import { assertFits, misfits, TOUCH } from "./support/fit.js";
import { connect, host, press, resign, setName, verdictOf } from "./support/lobby.js";
import { REPOSITORY, startTable } from "./support/nodes.js";
import { openPage, checkScreen } from "./support/pages.js";
import { Player } from "./support/player.js";

const STRIP = [".drawer-handle", ".match-side > header > .button"];

async function openPhone(t, args) {
  const node = await startTable(t, args);
  return new Player({ page: await openPage(t, node.url, TOUCH), node, byTouch: true });
}

async function fits(page, name, essentials) {
  await checkScreen(page, `small-${name}`);
  await assertFits(page, essentials);
}

async function dialogFits(page, name) {
  await page.getByRole("dialog").waitFor();
  await fits(page, name, ["dialog > header > .button"]);
  await page.keyboard.press("Escape");
}

test("the check itself finds small, lost and overflowing things", async (t) => {
  const html = `<meta name="viewport" content="width=device-width">
    <div style="overflow: hidden; position: relative">
      <button style="width: 60px; height: 30px">Low</button><p style="font-size: 10px">Fine print</p>
      <p style="position: absolute; left: 2000px">Lost</p>
      <div style="overflow: auto"><div style="width: 2000px; height: 9px"></div></div></div>`;
  const page = await openPage(t, `data:text/html,${encodeURIComponent(html)}`, TOUCH);
  const faults = (await misfits(page, [".absent"])).join("\n");
  const expected = ["is 60×30", "has 10px text", '"Lost" is off', "sideways", ".absent is not"];
  for (const fault of expected) assert.ok(faults.includes(fault), fault);
});

test("from the lobby to the end of a match", async (t) => {
  const [north, south] = [await openPhone(t), await openPhone(t)];
  const { page } = north;

  await t.test("the lobby, its settings, the wait and the offer fit", async () => {
    await setName(page, "Wolfeschlegelsteinhausenber");
    await fits(page, "lobby", [".top-bar a", ".top-bar > .button"]);
    await page.getByRole("button", { name: /^Settings/ }).tap();
    await dialogFits(page, "settings");
    await page.getByRole("region", { name: "Host" }).getByLabel("Match").selectOption({ index: 1 });
    const invite = await host(page);
    await fits(page, "waiting", [".invite .primary"]);
    await connect(south.page, invite);
    await south.page.getByText("invites you to play").waitFor();
    await fits(south.page, "offer", [".actions > .button"]);
    await press(south.page, "Accept and play");
  });

  async function open(player) {
    while ((await player.question()) !== "mulligan") await player.answerAnyhow();
  }
  const southOpens = open(south).then(() => south.say("keep"));
  await open(north);

  await t.test("a sheet fits, and its cards can be enlarged", async () => {
    await fits(page, "mulligan", [".sheet .actions > .button", ".sheet-peek", ...STRIP]);
    await longPress(page, await north.pointAt(".sheet-card"));
    assert.match(await readEnlarged(page), /cost \d/);
    await north.say("keep");
    await southOpens;
  });

  await t.test("the drawer shows the latest news, and marks chat until it is read", async () => {
    const handle = page.getByRole("button", { name: /^History and chat/ });
    const history = page.getByRole("log", { name: "History" });
    assert.equal(await history.isVisible(), false);
    await page.waitForFunction(() => {
      const news = document.querySelector(".drawer-news").textContent;
      return news && [...document.querySelectorAll(".history p")].at(-1).textContent.endsWith(news);
    });

    await south.click(".drawer-handle");
    for (const [count, text] of ["good luck", "have fun"].entries()) {
      await south.page.getByRole("textbox", { name: "Chat message" }).fill(text);
      await south.page.keyboard.press("Enter");
      await handle.getByText(`${count + 1} unread`).waitFor();
    }
    assert.match(await handle.textContent(), /have fun/);

    await handle.tap();
    await page.getByRole("log", { name: "Chat" }).getByText("good luck").waitFor();
    await fits(page, "drawer", [".history", ".chat .input", ".drawer-handle"]);
    const answers = north.recordAnswers();
    for (const player of [north, south]) await player.page.touchscreen.tap(20, 780);
    await history.waitFor({ state: "hidden" });
    assert.equal(await page.locator(".drawer-unread").isVisible(), false);
    assert.equal(await south.page.locator(".drawer-unread").isVisible(), false);
    assert.deepEqual(answers, []);
  });

  await t.test("the help, the menu and the sideboard fit", async () => {
    await press(page, "Help");
    await dialogFits(page, "help");
    await press(page, "Menu");
    await dialogFits(page, "menu");
    // Only the player who is asked can concede at once.
    const asked = await Promise.any(
      [north, south].map((player) => player.question().then(() => player)),
    );
    await press(asked.page, "Menu");
    await press(asked.page, "Concede this game");
    await asked.page.getByRole("dialog", { name: "Concede this game?" }).waitFor();
    await fits(asked.page, "confirm", ["dialog .actions > .button"]);
    await press(asked.page, "Concede this game");
    await asked.page.locator(".sheet.sideboard").waitFor();
    await fits(asked.page, "sideboard", [".sheet .actions > .button"]);
  });

  await t.test("the end, the list of matches and the record fit", async () => {
    await resign(page);
    await verdictOf(page, "verified");
    await page.getByRole("button", { name: "Rematch" }).waitFor();
    await fits(page, "ending", [".sheet .actions > .button"]);
    await press(page, "Back to the lobby");
    await page.locator(".match-row").waitFor();
    await press(page, "Your record");
    await dialogFits(page, "record");
    await page.getByRole("link", { name: "Replays" }).tap();
    await page.locator(".log-drop").waitFor();
    await fits(page, "replays");
  });
});

for (const [log, event] of [
  ["astra-random-decks-2", 283],
  ["legions", 183],
]) {
  test(`a late position of ${log} fits in the replay viewer, and can be read`, async (t) => {
    const viewer = await openPhone(t, ["replay", join(REPOSITORY, `tests/golden/${log}.fdlog`)]);
    const { page } = viewer;
    await page.getByRole("slider").fill(String(event));
    await page.locator(`.replay-board[data-event="${event}"]`).waitFor();
    await fits(page, log, [".transport .button", ".plate", ".drawer-handle", ".verdict"]);

    await viewer.click(".board-field .piece:has(.card-stats .stat)");
    assert.match(await readEnlarged(page), /cost \d/);

    await viewer.click('[data-pile="hand1"]');
    await viewer.click("dialog .card");
    assert.match(await readEnlarged(page), /cost \d/);
    await dialogFits(page, `${log}-pile`);

    await viewer.click(".drawer-handle");
    const name = page.locator(".story p > b").last();
    await name.tap();
    assert.ok((await readEnlarged(page)).startsWith(await name.textContent()));
    await fits(page, `${log}-drawer`, [".story"]);
  });
}
