// A tap that was meant for reading, or for what lay there a moment ago, gives nothing up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { TOUCH } from "./support/fit.js";
import { press } from "./support/lobby.js";
import { checkScreen, openTable } from "./support/pages.js";
import { SURE, TARGET } from "./support/player.js";
import { scenarioPrompts, stage } from "./support/staging.js";

const ofKind = (kind) => (decision) => decision.prompt.question.kind === kind;

/** Runs in the page: two presses at one point, however slow the machine, the second on `selector`. */
async function pressAgain(selector) {
  for (let presses = 0; presses < 2; presses++) dispatchEvent(new PointerEvent("pointerdown"));
  const click = new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true });
  document.querySelector(selector).dispatchEvent(click);
}

test("in Astra", async (t) => {
  const decisions = scenarioPrompts("astra");
  const { player, page, show, answers } = await stage(t, "astra", TOUCH);

  await t.test("a tap on a card in hand shows it, and only its button discards it", async () => {
    await show(decisions.findLast(ofKind("discard")));
    await player.click(`.hand.near ${TARGET}`);
    await checkScreen(page, "held-to-discard");
    assert.deepEqual(answers, []);
    await Promise.all([
      page.waitForResponse(/\/commands$/),
      player.click('.bar [data-verb="pick"]'),
    ]);
    assert.equal(answers.length, 1);
  });

  await t.test("a second tap takes nothing from a search that has just appeared", async () => {
    await show(decisions.find(ofKind("search")));
    await page.getByText(/\d+ to choose from/).waitFor();
    await page.evaluate(pressAgain, "button.sheet-card");
    assert.equal(await page.locator(".match").getAttribute("aria-busy"), "false");
    await Promise.all([page.waitForResponse(/\/commands$/), player.click("button.sheet-card")]);
    assert.equal(answers.length, 1);
  });

  await t.test("the board under a lifted sheet is only to look at", async () => {
    await show(
      decisions
        .filter(({ scenario }) => scenario.startsWith("Lucille sacrifices two"))
        .find(ofKind("choose")),
    );
    await press(page, "Look at the board");
    await player.click(".staging.near .piece");
    assert.equal(await player.count(TARGET), 0);
    assert.deepEqual(answers, []);
  });
});

test("in Legions, a second tap neither calls off the attack nor answers the question about it", async (t) => {
  const { player, page, show, answers } = await stage(t, "legions", TOUCH);
  const isUnbegun = ({ prompt }) => prompt.choices.length > 1 && !prompt.picks?.chosen.length;
  await show(scenarioPrompts("legions").filter(ofKind("attack")).find(isUnbegun));
  await page.evaluate(pressAgain, '.bar [data-verb="done"]');
  await page.getByRole("dialog", { name: "Do not attack?" }).waitFor();
  await page.evaluate(pressAgain, SURE);
  assert.ok(await player.has(SURE));
  assert.deepEqual(answers, []);
  await Promise.all([page.waitForResponse(/\/commands$/), player.click(SURE)]);
  assert.deepEqual(answers, ["Do not attack"]);
});

test("a second tap on Host does not close the new table", async (t) => {
  const { page } = await openTable(t);
  await press(page, "Host a match");
  const close = page.getByRole("button", { name: "Close the table" });
  await close.evaluate((button) => (button.id = "close"));
  const address = page.url();
  await page.evaluate(pressAgain, "#close");
  assert.equal(page.url(), address);
  await page.getByRole("textbox", { name: "Send this invite" }).waitFor();
  await close.click();
  await page.getByRole("button", { name: "Host a match" }).waitFor();
});
