// The clicks that lead from the lobby to a match.
import { openTable } from "./pages.js";

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function choose(page, name) {
  return page.getByRole("radio", { name }).check();
}

export async function setName(page, name) {
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: `Settings: ${name}` }).waitFor();
}

/** Hosts with what the lobby has chosen, and gives the invite. */
export async function host(page) {
  await press(page, "Host a match");
  const invite = page.getByRole("textbox", { name: "Send this invite" });
  await invite.waitFor();
  return invite.inputValue();
}

export async function connect(page, invite) {
  await page.getByRole("textbox", { name: "Invite" }).fill(invite);
  await press(page, "Connect");
}

/** Two nodes and two browsers, host first, at the start of a match. Names are as on screen. */
export async function seatTwo(t, { game = "Echoes of Astra", decks = [], bestOf = 1 } = {}) {
  const seats = [await openTable(t), await openTable(t)];
  const [first, second] = seats.map(({ page }) => page);
  await setName(first, "North");
  await setName(second, "South");
  await choose(first, game);
  await first.getByRole("radiogroup", { name: `Your deck for ${game}` }).waitFor();
  if (decks[0]) await choose(first, decks[0]);
  const length = first.getByRole("region", { name: "Host" }).getByLabel("Match");
  await length.selectOption(bestOf === 1 ? "One game" : `Best of ${bestOf}`);
  await connect(second, await host(first));
  await second.getByRole("heading", { name: "North invites you to play" }).waitFor();
  if (decks[1]) await choose(second, decks[1]);
  await press(second, "Accept and play");
  await Promise.all([first, second].map((page) => page.locator(".match").waitFor()));
  return seats;
}

export async function resign(page) {
  await page.locator(".match .board .rail").first().waitFor();
  await press(page, "Menu");
  await press(page, "Resign the match");
  await page.getByRole("dialog", { name: "Resign the match?" }).waitFor();
  await press(page, "Resign the match");
}

export function verdictOf(page, verdict) {
  return page.locator(`.verdict[data-verdict="${verdict}"]`).waitFor();
}
