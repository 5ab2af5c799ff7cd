// Nothing typed or chosen in a match is lost with a page or a node.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { openPage, openTable } from "./support/pages.js";
import { chat, fromMenu, hears, seatPeople, setUpByKeyboard } from "./support/people.js";

const sideboard = (page) => page.getByRole("region", { name: "Sideboard" });

async function showsAll(page, typed) {
  await sideboard(page).getByText("Grove Shaman").waitFor();
  await sideboard(page).getByText("Excavator").waitFor({ state: "detached" });
  await hears({ page }, "well played");
  await hears({ page }, "thank you");
  await page.waitForFunction(
    (typed) => document.querySelector(".chat input").value === typed,
    typed,
  );
  assert.equal(await page.getByLabel("Standing orders").inputValue(), "never");
}

test("swaps, chat and orders outlast a reload, a second tab, a closed tab and a restart", async (t) => {
  const players = await seatPeople(t, ["--best-of", "3"]);
  const [north, south] = players;
  const [first] = await setUpByKeyboard(players);
  const { page, node } = south;
  await chat(north, "well played");
  await hears(south, "well played");
  await chat(south, "thank you");
  await page.getByLabel("Standing orders").selectOption("never");
  await fromMenu(first, "Concede this game");
  await sideboard(page).getByText("Excavator").click();
  await page.getByRole("region", { name: "Deck" }).getByText("Grove Shaman").click();
  await page.getByLabel("Chat message").fill("half a");
  const second = await openPage(t, node.url);
  await showsAll(second, "half a");
  await page.reload();
  await showsAll(page, "half a");

  await second.getByLabel("Chat message").fill("half a thought");
  await showsAll(page, "half a thought");
  await second.close();

  await node.kill();
  const { page: again } = await openTable(t, [], node.home);
  await press(again, "Resume");
  await showsAll(again, "half a thought");
  await again.getByLabel("Chat message").press("Enter");
  await hears(north, "half a thought");
  for (const each of [again, north.page]) await press(each, "Start the next game");
  await again.getByText("Game 2 of 3").waitFor();
});
