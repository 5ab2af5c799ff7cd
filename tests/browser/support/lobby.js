// The clicks that lead from the lobby to a match.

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

export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}
