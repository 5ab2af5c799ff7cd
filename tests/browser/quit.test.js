// The page stops the program.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, TOUCH } from "./support/fit.js";
import { press, setName } from "./support/lobby.js";
import { startTable } from "./support/nodes.js";
import { checkScreen, openPage } from "./support/pages.js";

test("Quit asks first, then ends the program and says so", async (t) => {
  const table = await startTable(t);
  const page = await openPage(t, table.url, TOUCH);
  await setName(page, "Someone with a very long name indeed");
  await assertFits(page, [".top-bar > .button"]);
  await checkScreen(page, "lobby-with-quit");
  await press(page, "Quit");
  await press(page, "Cancel");
  assert.ok((await fetch(table.url)).ok);

  await press(page, "Quit");
  await page.getByRole("dialog").getByRole("button", { name: "Quit" }).click();
  await page.getByRole("heading", { name: "facedown has stopped" }).waitFor();
  await checkScreen(page, "stopped");
  assert.deepEqual(await table.exited, [0, null]);
});
