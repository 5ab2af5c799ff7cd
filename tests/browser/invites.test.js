// An invite that leads to no table says why, in the page's own terms, and what to do next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, host, press, resign, setName, verdictOf } from "./support/lobby.js";
import { openPage, openTable, checkScreen } from "./support/pages.js";

const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const toLobby = ({ page, node }) => page.goto(node.url.replace(/#.*|$/, "#/"));

async function assertNoFlags(page) {
  assert.doesNotMatch(await page.locator("#app").textContent(), /--[a-z]|`facedown/);
}

/** Pastes an invite into the lobby, and waits for the screen with this title. */
async function paste(table, invite, title) {
  await toLobby(table);
  await connect(table.page, invite);
  await heading(table.page, title);
  await assertNoFlags(table.page);
}

test("withdrawn, own, used, resume and finished invites", async (t) => {
  const [north, south, third] = [await openTable(t), await openTable(t), await openTable(t)];
  await setName(north.page, "North");

  await t.test("a table that closes while its terms are read says so", async () => {
    const invite = await host(north.page);
    await north.page.getByText("⚠").waitFor();
    await assertNoFlags(north.page);
    await paste(south, invite, "North invites you to play");
    await press(north.page, "Close the table");
    await heading(south.page, "This table is closed");
    await checkScreen(south.page, "offer-closed");
    await press(south.page, "Back to the lobby");
    await south.page.getByText("Your matches will be listed here").waitFor();

    await paste(south, invite, "Nobody answers at this table");
    await checkScreen(south.page, "invite-unanswered");
    await press(south.page, "Back to the lobby");
    await paste(north, invite, "This invite is your own");
    await press(north.page, "Back to the lobby");
  });

  const invite = await host(north.page);
  await t.test("one's own invite leads to one's table", async () => {
    await paste(north, invite, "This invite is your own");
    await press(north.page, "Go to the table");
    await heading(north.page, "Waiting for an opponent");
  });

  await t.test("a used invite leads its guest to the match, and nobody else", async () => {
    await paste(south, invite, "North invites you to play");
    await press(south.page, "Accept and play");
    await south.page.locator(".match .board").waitFor();
    await paste(third, invite, "This invite has been used");
    await paste(south, invite, "You are in this match");
    await toLobby(south);
    await press(south.page, "Close");
  });

  await t.test("an invite to resume leads back, but only the opponent", async () => {
    await north.page.getByText(/Not connected to/).waitFor();
    await toLobby(north);
    await north.page.getByText(/not connected/).waitFor();
    await press(north.page, "Close");
    await press(north.page, "Resume");
    const field = north.page.getByLabel(/cannot find you again/);
    await press(north.page, "Menu");
    const back = await field.inputValue();
    await north.page.keyboard.press("Escape");
    await paste(third, back, "This invite is for resuming");
    await paste(south, back, "This match has begun");
    await checkScreen(south.page, "invite-resume");
    await press(south.page, "Resume the match");
    await resign(south.page);
    await south.page.getByRole("button", { name: "Offer a rematch" }).waitFor();
  });

  await t.test("a finished match's invite leads to its replay, or to a closed table", async () => {
    await paste(south, invite, "This match is over");
    await press(south.page, "Watch the replay");
    await south.page.waitForURL(/replay/);
    // Another table keeps the host's node answering.
    await host(await openPage(t, north.node.url));
    await press(north.page, "Back to the lobby");
    await north.page.getByText("Won against").waitFor();
    await paste(third, invite, "This table is closed");
  });
});

test("an acceptance that the host never answers can be removed", async (t) => {
  const [north, south] = [await openTable(t), await openTable(t)];
  await paste(south, await host(north.page), /invites you to play/);
  // The link still looks alive, so the acceptance is signed and sent.
  north.node.pause();
  await press(south.page, "Accept and play");
  await heading(south.page, "Sitting down");
  await north.node.kill();
  await heading(south.page, "This table is closed");
  await press(south.page, "Remove…");
  await press(south.page, "Remove");
  await south.page.getByText("Your matches will be listed here").waitFor();
});

test("a spectator waits for the players, and for a host who is away past the clock", async (t) => {
  const north = await openTable(t, ["host", "--deck", "unity", "--spectators", "--clock", "1"]);
  const invite = await north.page.getByRole("textbox", { name: "Send this invite" }).inputValue();
  const watching = await north.page.getByRole("textbox", { name: "for spectators" }).inputValue();
  const watcher = await openTable(t);
  await paste(watcher, watching, "The match has not begun");
  assert.equal(await watcher.page.getByRole("button", { name: "Close the table" }).count(), 0);
  await checkScreen(watcher.page, "spectator-early");

  const south = await openTable(t, ["join", invite, "--deck", "unity"]);
  await watcher.page.locator(".match .board").waitFor();
  await north.node.kill();
  await watcher.page.getByText("The host is out of reach").waitFor();
  // That advice comes some seconds into an outage, and so well past the clock.
  await south.page.getByText("They may need to press Resume").waitFor();
  const { page } = await openTable(t, ["resume"], north.node.home);
  await resign(page);
  await verdictOf(watcher.page, "verified");
});
