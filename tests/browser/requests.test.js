// What one player asks of the other has an answer that both see: a draw, a timeout, a rematch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press, resign } from "./support/lobby.js";
import { checkScreen } from "./support/pages.js";
import { chat, fromMenu, hears, seatPeople, setUpByKeyboard } from "./support/people.js";
import { seatAgainstBot } from "./support/player.js";

const sees = ({ page }, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const rows = ({ page }) => page.getByRole("list", { name: "Matches" }).locator(".match-row");

test("a draw is declined, and a rematch is declined and then played", async (t) => {
  const players = await seatPeople(t, ["--clock", "600"]);
  const [north, south] = players;

  await t.test("both see that a draw was declined", async () => {
    const [offering, declining] = await setUpByKeyboard(players);
    await fromMenu(offering, "Offer a draw");
    await sees(offering, /You have offered a draw. (North|South) can answer/);
    await sees(declining, /(North|South) offers a draw/);
    await checkScreen(declining.page, "draw-offered");
    await press(declining.page, "Decline");
    await sees(offering, /(North|South) declined the draw/);
    await declining.page.reload();
    await sees(declining, "You declined the draw");
    assert.equal(await declining.count(".notice button"), 0);
  });

  await t.test("chat outlasts the match, and a declined rematch is heard", async () => {
    await chat(south, "good game");
    await hears(north, "good game");
    await resign(south.page);
    await south.page.getByRole("button", { name: "Offer a rematch" }).dblclick();
    await sees(south, "Waiting for North");
    await sees(north, "South offers a rematch");
    await checkScreen(north.page, "rematch-offered");
    await press(north.page, "Decline");
    await sees(south, "North declined the rematch");
    await chat(north, "oh, go on then");
    await hears(south, "oh, go on then");
  });

  await t.test("an accepted rematch seats both at one new match, with their chat", async () => {
    await press(north.page, "Offer a rematch");
    await south.page.getByRole("button", { name: "Accept the rematch" }).dblclick();
    for (const { page } of players) await page.waitForURL(/match\/2$/);
    await setUpByKeyboard(players);
    await hears(south, "good game");
    await chat(south, "once more");
    await hears(north, "once more");
    assert.match(await north.page.getByRole("timer").innerText(), /(10|9):\d\d/);
  });

  await t.test("whoever is left alone is told, and can host with a new invite", async () => {
    await resign(north.page);
    await north.page.getByRole("button", { name: "Offer a rematch" }).waitFor();
    await press(north.page, "Back to the lobby");
    await sees(north, "Lost to");
    assert.equal(await rows(north).count(), 2);
    await sees(south, "North is no longer at the table");
    await checkScreen(south.page, "rematch-alone");
    await south.page.getByRole("button", { name: "Host a rematch" }).dblclick();
    await south.page.getByRole("textbox", { name: "Send this invite" }).waitFor();
    await south.page.goto(south.node.url.replace(/#.*/, "#/"));
    await sees(south, "seat free");
    assert.equal(await rows(south).count(), 3);
  });
});

test("a bot declines a draw, and cannot be asked for a rematch", async (t) => {
  const player = await seatAgainstBot(t, "astra", ["--bot", "greedy"]);
  await player.question();
  await fromMenu(player, "Offer a draw");
  await sees(player, /declined the draw/);
  await resign(player.page);
  await sees(player, /is a bot, and has left/);
  await player.page.getByRole("button", { name: "Host a rematch" }).waitFor();
});

test("a timeout claim is explained to both, and the list says how a match stands", async (t) => {
  const [slow, waiting] = await setUpByKeyboard(await seatPeople(t, ["--clock", "2"]));
  async function listed(state) {
    await press(waiting.page, "Menu");
    await press(waiting.page, "Back to the lobby");
    await rows(waiting).getByText(state).waitFor();
    await waiting.page.getByRole("link", { name: "Return" }).click();
  }
  await press(waiting.page, "Claim the timeout");
  await sees(waiting, /is no win.*If (North|South) moves, play goes on/);
  await sees(slow, /(North|South) claims that your time ran out. You have not lost/);
  await checkScreen(waiting.page, "timeout-claimed");
  await listed("you claimed a timeout");

  await press(waiting.page, "Leave the match");
  await sees(slow, /Not connected to (North|South)/);
  await sees(waiting, "You claimed a timeout, which is no win");
  await slow.node.kill();
  await press(waiting.page, "Resume");
  await sees(waiting, /Not connected to (North|South)/);

  await resign(waiting.page);
  await waiting.page.getByRole("heading", { name: "Defeat" }).waitFor();
  await sees(waiting, /(North|South) has not signed the result/);
  await sees(waiting, /(North|South), once they sign the result/);
  await press(waiting.page, "Back to the lobby");
  await sees(waiting, "you lost; they have yet to sign");
  await press(waiting.page, "Close");
  await sees(waiting, /You resigned, but (North|South) has not signed/);
});
