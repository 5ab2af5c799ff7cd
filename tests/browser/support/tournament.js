// The clicks that organise a tournament and enter one.
import { choose, press } from "./lobby.js";
import { LOOPBACK, run } from "./nodes.js";
import { checkScreen } from "./pages.js";

/** Fills in the form, each part by its label, and gives the players' invite or link. */
export async function organise(page, { numbers, switches = [], banned = "" }) {
  await page.getByRole("link", { name: "Organise a tournament" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("League <b>night</b>");
  await page.getByRole("combobox", { name: "Clock" }).selectOption("10 minutes");
  for (const [name, number] of Object.entries(numbers))
    await page.getByRole("spinbutton", { name }).fill(String(number));
  for (const name of switches) await page.getByRole("checkbox", { name }).check();
  await page.getByRole("textbox", { name: "Banned cards" }).fill(banned);
  await checkScreen(page, "tournament-form");
  await press(page, "Open the entries");
  await page.getByRole("heading", { name: "League <b>night</b>" }).waitFor();
  return page.getByRole("textbox", { name: "The players’ invite" }).inputValue();
}

export async function enter(page, name) {
  await choose(page, "Unity");
  await page.getByRole("textbox", { name: /^Your name/ }).fill(name);
  await press(page, "Enter with this deck");
}

export function enterBot(t, invite) {
  return run(t, ["tournament", "join", invite, "--deck", "unity", "--bot", "greedy", ...LOOPBACK]);
}

/** Waits until the page shows a match that is still on. */
export function awaitMatch(page) {
  return page.locator(".match:not(:has(.sheet.ending)) .board .rail").first().waitFor();
}

export function rowsOf(page, sheet) {
  return page.getByRole("table", { name: sheet }).locator("tbody tr");
}

/** Presses a button of the open dialog, and waits until that has closed. */
export async function confirm(page, name) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function checkResults(page) {
  await press(page, "Check the results");
  await page.locator('.tournament [data-verdict="verified"]').waitFor();
}
