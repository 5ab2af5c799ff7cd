// The clicks that fill the deck builder, and what its node has stored.
import { press } from "./lobby.js";
import { openPage } from "./pages.js";

/** A tab of its own on the node's deck builder. */
export async function openBuilder(t, node, options) {
  const page = await openPage(t, `${node.url.split("#")[0]}#/decks`, options);
  await page.getByLabel("Deck name").waitFor();
  return page;
}

export async function importList(page, list) {
  await press(page, "Import");
  await page.getByLabel("Paste a list").fill(list);
  await press(page, "Import this list");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function openDeck(page, name) {
  await press(page, "Open");
  await press(page, `Open ${name}`);
  await page.locator(".deck-row").first().waitFor();
}

export async function saveAs(page, name) {
  await page.getByLabel("Deck name").fill(name);
  await press(page, "Save");
}

export function saved(page, name) {
  return page.getByText(`Saved “${name}”.`, { exact: true }).last().waitFor();
}

export async function ask(node, path) {
  return (await fetch(`${node.url.split("#")[0]}api/${path}`)).json();
}

/** Asks the node until its answer is `wanted`. */
export async function until(node, path, wanted) {
  for (let tries = 0; tries < 3000; tries++) {
    const answer = await ask(node, path);
    if (wanted(answer)) return answer;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`${path} never gave what was wanted`);
}

/** The size of each saved deck, by its name. */
export async function savedSizes(node, set = "astra") {
  const decks = (await ask(node, `sets/${set}/decks`)).filter((deck) => !deck.built_in);
  return Object.fromEntries(decks.map(({ name, main }) => [name, main.length]));
}

/** Presses a button that asks for files, and gives it these. */
export async function chooseFiles(page, button, files) {
  const choosing = page.waitForEvent("filechooser");
  await press(page, button);
  await (await choosing).setFiles(files);
}
