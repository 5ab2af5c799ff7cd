// Four players: a phone on the site, someone at the program's page, and two bots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, TOUCH } from "../../support/fit.js";
import { choose, connect, press, resign, sees } from "../../support/lobby.js";
import { run } from "../../support/nodes.js";
import { checkScreen, openTable } from "../../support/pages.js";
import {
  awaitMatch,
  checkResults,
  confirm,
  enter,
  enterBot,
  organise,
  rowsOf,
} from "../../support/tournament.js";
import { openBrowser, saved } from "../browser.js";
import { startServer } from "../internet.js";

/** The bots play a whole match if they meet. */
const ROUND_MS = 300_000;

test("four players finish a Swiss with closed lists, one of them in a phone's tab", async (t) => {
  const { url, relay } = await startServer(t);
  const { page: organiser } = await openTable(t, ["--relay", relay, "--site", url]);
  await organise(organiser, {
    numbers: { "Most players": 4, "Swiss rounds": 2 },
    switches: ["Closed lists", "Start each round by hand"],
  });
  // The link is there once the relay has answered.
  await organiser.getByRole("img", { name: "The link as a QR code" }).waitFor();
  const link = await organiser.getByRole("textbox", { name: "The players’ invite" }).inputValue();
  const invite = link.split("#")[1];

  const { page: phone } = await (await openBrowser(t, TOUCH)).visit(link);
  await phone.getByRole("button", { name: "Enter with this deck" }).waitFor();
  assert.ok(!phone.url().includes(invite), "the secret leaves the address");
  await assertFits(phone);
  await checkScreen(phone, "tournament-entry");
  await enter(phone, "Zoë");
  await sees(phone, "You have entered");
  const { page: desktop } = await openTable(t);
  await connect(desktop, link);
  await enter(desktop, "Kim");
  const bots = [enterBot(t, invite), enterBot(t, invite)];
  await sees(organiser, "Entries are open: 4 of 4");
  await checkScreen(organiser, "tournament-organiser");

  /** Zoë resigns, and so does Kim unless they have met. */
  async function finishRound(round) {
    await sees(organiser, new RegExp(`^Round ${round}: \\d tables? playing`));
    const hers = rowsOf(organiser, "Pairings").filter({ hasText: "Zoë" });
    const haveMet = (await hers.innerText()).includes("Kim");
    await Promise.all([awaitMatch(phone), awaitMatch(desktop)]);
    await resign(phone);
    if (!haveMet) await resign(desktop);
    await phone.getByRole("heading", { name: "Defeat" }).waitFor();
    await desktop.getByRole("heading", { name: haveMet ? "Victory" : "Defeat" }).waitFor();
    await organiser.getByText(`Round ${round}: over`).waitFor({ timeout: ROUND_MS });
  }

  await press(organiser, "Close the entries");
  await confirm(organiser, "Close the entries");
  await awaitMatch(phone);
  // The tab's node starts afresh, and has to find its way back through the tournament.
  await phone.reload();
  await awaitMatch(phone);
  await checkScreen(phone, "tournament-match");
  await checkScreen(organiser, "tournament-pairings");
  await finishRound(1);
  await checkScreen(phone, "tournament-match-end");
  await press(desktop, "Back to the tournament");
  await sees(desktop, "Waiting for the next round");
  await checkScreen(desktop, "tournament-standings");

  // The phone is called from its last match's end screen.
  await press(organiser, "Start the next round");
  await finishRound(2);
  await press(organiser, "End the tournament");
  await press(phone, "Back to the tournament");
  await checkResults(phone);
  await assertFits(phone);
  await checkScreen(phone, "tournament-results");

  const file = await saved(phone, "Save the tournament’s file");
  const report = await run(t, ["verify", file]).next("tournament");
  assert.deepEqual([report.verdict, report.matches, report.on_word], ["verified", 4, []]);
  assert.equal(report.players.find(({ name }) => name === "Zoë").losses, 2);
  const keys = report.players.map(({ key }) => key);
  const shown = rowsOf(phone, "Standings").locator("code");
  assert.deepEqual(await shown.evaluateAll((all) => all.map(({ title }) => title)), keys);
  for (const bot of bots) assert.deepEqual((await bot.next("standings")).players, report.players);

  await choose(phone, "Cards");
  await rowsOf(phone, "Cards").first().waitFor();
  await checkScreen(phone, "tournament-cards");
});
