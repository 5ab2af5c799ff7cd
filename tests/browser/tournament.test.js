// Small tournaments at the program's page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { saved } from "./site/browser.js";
import { choose, connect, press, resign, sees } from "./support/lobby.js";
import { run } from "./support/nodes.js";
import { checkScreen, dropFile, openTable } from "./support/pages.js";
import {
  awaitMatch,
  checkResults,
  confirm,
  enter,
  enterBot,
  organise,
  rowsOf,
} from "./support/tournament.js";

test("a tournament goes from its form to a checked file", async (t) => {
  const [{ page: organiser }, { page: player }] = [await openTable(t), await openTable(t)];
  const invite = await organise(organiser, {
    numbers: { "Most players": 2, "Swiss rounds": 1 },
    switches: ["Approve each entry"],
    banned: "Lucille, Blood Baroness",
  });
  await connect(player, invite);
  await choose(player, "Blood Pact");
  await press(player, "Enter with this deck");
  await sees(player, "This tournament bans Lucille");
  await enter(player, "Kim");
  await sees(player, "Waiting for the organiser to approve you");
  await organiser.getByRole("button", { name: /^Approve Kim/ }).click();
  await sees(player, "You have entered");
  enterBot(t, invite);
  await organiser.getByRole("button", { name: /^Approve (?!Kim)/ }).click();

  await awaitMatch(player);
  assert.ok(await player.getByLabel("Chat message").isHidden());
  await resign(player);
  await player.locator('.sheet.ending [data-verdict="verified"]').waitFor();
  assert.equal(await player.getByRole("button", { name: /rematch/i }).count(), 0);
  await press(player, "Back to the tournament");
  await checkResults(player);
  assert.match(await rowsOf(player, "Standings").nth(1).innerText(), /Kim \(you\)[^]*0–0–1/);
  const csv = readFileSync(await saved(player, "Export standings as CSV"), "utf8");
  assert.match(csv.split("\n")[2], /^2,"?Kim/);

  await choose(player, "Pairings");
  await press(player, "Replay round 1, table 1");
  await player.locator(".replay-board[data-event]").waitFor();
  await player.getByRole("link", { name: "Back to the tournament" }).click();
  const file = await saved(player, "Save the tournament’s file");
  const report = await run(t, ["verify", file]).next("tournament");
  assert.deepEqual([report.verdict, report.matches], ["verified", 1]);

  await player.getByRole("link", { name: "Play", exact: true }).click();
  await player.getByRole("button", { name: "Results" }).waitFor();
  await dropFile(player, "cut.fdtour", readFileSync(file).subarray(0, -9));
  await player.locator('.tournament [data-verdict="damaged"]').waitFor();
});

test("a player drops and returns, and the organiser watches, overrides and stops", async (t) => {
  const [{ page: organiser }, { page: player }] = [await openTable(t), await openTable(t)];
  const invite = await organise(organiser, {
    numbers: { "Most players": 4, "Swiss rounds": 2 },
    switches: ["Start each round by hand"],
  });
  await connect(player, invite);
  await enter(player, "Kim");
  await sees(player, "You have entered");
  await press(player, "Drop…");
  await confirm(player, "Drop");
  await sees(player, "You are out: at their own request");
  await press(player, "Enter with this deck");
  await sees(player, "You have entered");
  enterBot(t, invite);
  await press(organiser, "Close the entries");
  await confirm(organiser, "Close the entries");

  await awaitMatch(player);
  await press(player, "Menu");
  await press(player, "Back to the tournament");
  await player.getByRole("dialog", { name: "Leave a timed match?" }).waitFor();
  await confirm(player, "Back to the tournament");
  await player.reload();
  await player.getByRole("link", { name: "Go to your match" }).waitFor();

  await press(organiser, "Watch round 1, table 1");
  await awaitMatch(organiser);
  await press(organiser, "Menu");
  await press(organiser, "Back to the tournament");
  await press(organiser, "Override round 1, table 1");
  await organiser.getByRole("combobox", { name: "Result" }).selectOption("A draw");
  await organiser.getByRole("textbox", { name: "Reason" }).fill("the lights went out");
  await checkScreen(organiser, "tournament-override");
  await confirm(organiser, "Override");
  const onWord = player.getByRole("region", { name: "On the organiser’s word" });
  await onWord.getByText(/a draw by an override.*the lights went out/).waitFor();

  await press(organiser, "Stop early…");
  await organiser.getByRole("textbox", { name: "Reason" }).fill("closing time");
  await confirm(organiser, "Stop the tournament");
  await checkResults(player);
  await onWord.getByText(/stopped early.*closing time/).waitFor();
  assert.match(await rowsOf(player, "Standings").filter({ hasText: "Kim" }).innerText(), /0–1–0/);
});
