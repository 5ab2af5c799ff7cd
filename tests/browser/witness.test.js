// A match that a witness times: choosing and trusting one, losing it, and winning on time.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, TOUCH } from "./support/fit.js";
import { connect, host, press, resign, sees, verdictOf } from "./support/lobby.js";
import { REPOSITORY, startTable } from "./support/nodes.js";
import { checkScreen, openPage, openTable } from "./support/pages.js";
import { Player } from "./support/player.js";
import { startWitness } from "./support/witness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const golden = (name) => join(REPOSITORY, "tests/golden/format-2", `${name}.fdlog`);

async function savedWitnesses(page) {
  await page.getByRole("button", { name: /^Settings/ }).click();
  return page.getByRole("textbox", { name: "Witnesses" });
}

test("a witness is chosen in the lobby, trusted by the guest, lost and given up", async (t) => {
  const [witness, north, node] = await Promise.all([startWitness(t), openTable(t), startTable(t)]);
  const [desk, phone] = [north.page, await openPage(t, node.url, TOUCH)];

  await t.test("adding a witness chooses it, with a bank, and that is remembered", async () => {
    await press(desk, "More terms…");
    const address = desk.getByLabel("A new witness’s address");
    await address.fill("witness.example");
    await press(desk, "Done");
    await desk.getByRole("dialog").getByRole("alert").getByText("witness.example").waitFor();
    await address.fill(witness.address);
    await Promise.all([desk.waitForResponse("**/preferences"), address.press("Enter")]);
    await checkScreen(desk, "more-terms");
    await press(desk, "Done");
    await desk.reload();
    await sees(desk, /^Witness \w{8}, 20 minutes each, take-backs$/);
  });

  await t.test("the guest cannot accept without trusting it", async () => {
    await connect(phone, await host(desk));
    await press(phone, "Accept and play");
    await sees(phone, "To play, tick");
    const terms = await phone.getByRole("list", { name: "Terms" }).innerText();
    assert.match(terms, /20 minutes each, \+5 s a play\nWitness \w{8}\nTake-backs/);
    await checkScreen(phone, "offer-witness");
    await phone.getByLabel("Trust this witness").check();
    await phone.getByLabel("Remember it").check();
    await press(phone, "Accept and play");
  });

  await t.test("both banks show, and one runs", async () => {
    await phone.locator(".bank.running", { hasText: /19:5\d/ }).waitFor();
    assert.equal(await phone.locator(".bank:not(.running)").count(), 1);
    await assertFits(phone, [".bank", ".undo"]);
    await checkScreen(desk, "banks");
  });

  await t.test("leaving, closing and quitting all warn of the clock", async () => {
    const warning = desk.getByRole("dialog").getByText("you can lose on time");
    await press(desk, "Menu");
    await press(desk, "Back to the lobby");
    await warning.waitFor();
    await press(desk, "Back to the lobby");
    for (const way of ["Close", "Quit"]) {
      await press(desk, way);
      await warning.waitFor();
      await press(desk, "Cancel");
    }
    await desk.getByRole("link", { name: "Return" }).click();
  });

  await t.test("a lost witness is an alarm until it is given up", async () => {
    await witness.kill();
    await phone.getByRole("alert").getByText("Your time may be running").waitFor();
    assert.match(await phone.title(), /Witness lost/);
    await checkScreen(phone, "witness-lost");
    await assertFits(phone, [".notice .button"]);
    await press(phone, "Give up the witness…");
    await sees(phone, "You can no longer win on time");
    await press(phone, "Give up the witness");
    await phone.locator(".match:not(.witness-lost)").waitFor();
    assert.doesNotMatch(await phone.title(), /Witness lost/);
    await resign(phone);
    for (const page of [desk, phone]) await verdictOf(page, "verified");
  });

  await t.test("the guest has remembered it, and a host who removes it has none", async () => {
    for (const page of [desk, phone]) await press(page, "Back to the lobby");
    assert.equal(await (await savedWitnesses(phone)).inputValue(), witness.address);
    await (await savedWitnesses(desk)).fill("");
    await press(desk, "Save");
    await sees(desk, /^No witness, 20 minutes each/);
  });
});

test("one button wins against a player who has walked away", async (t) => {
  const trust = ["--witness", (await startWitness(t)).address];
  const terms = ["--clock", "2", "--bank", "50", "--label", MARKUP];
  const deck = ["--deck", "unity", ...trust];
  const stayer = new Player(await openTable(t, ["host", "--game", "astra", ...deck, ...terms]));
  const { page } = stayer;
  const invite = await page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  await sees(page, `Labelled “${MARKUP}”`);
  const quitter = await startTable(t, ["join", invite, ...deck]);
  await page.locator(".match .board .rail").first().waitFor();
  await quitter.kill();

  const win = page.getByRole("button", { name: "Take the win" });
  const asked = page.locator(".match:not([data-prompt=''])");
  for (await win.or(asked).waitFor(); !(await win.isVisible()); await win.or(asked).waitFor())
    await stayer.answerAnyhow();
  await sees(page, "Through the witness");
  assert.equal(await stayer.count(".bank.hurry"), 2);
  assert.match(await page.title(), /Take the win/);
  await checkScreen(page, "take-the-win");
  await win.dblclick();
  assert.equal(await stayer.verified(), "Victory");
  await sees(page, /You won on time, on the word of the witness \w{8}/);
  await checkScreen(page, "won-on-time");
  await press(page, "Back to the lobby");
  await sees(page, "You won on time, on the witness’s word.");

  const { page: back } = await openTable(t, [], quitter.home);
  await sees(back, "you can lose on time");
  await press(back, "Resume");
  await back.getByRole("heading", { name: "Defeat" }).waitFor();
  await sees(back, /Opponent won on time/);
});

test("the winner of a match with private audits publishes from the lobby", async (t) => {
  const deck = ["--deck", "unity", "--witness", (await startWitness(t)).address];
  const { page } = await openTable(t, ["host", ...deck, "--private-audit"]);
  const invite = await page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  await resign((await openTable(t, ["join", invite, ...deck])).page);
  await sees(page, "✓ Vouched");
  await press(page, "Back to the lobby");
  await press(page, "Publish…");
  await press(page, "Publish");
  await page.locator(".badge").getByText("verified").waitFor();
});

test("a replay says when a result is only vouched for", async (t) => {
  const { page } = await openTable(t, ["replay", golden("vouched")]);
  await verdictOf(page, "unaudited");
  assert.match(await page.locator(".verdict").innerText(), /✓ Vouched[^]*, as the witness vouches/);
});
