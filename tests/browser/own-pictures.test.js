// A player's own card pictures. The node's side, and zips, are tested in tests/system/table.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, openBuilder } from "./support/builder.js";
import { press } from "./support/lobby.js";
import { freshFolder, startTable } from "./support/nodes.js";
import { dropFile, openPage } from "./support/pages.js";

async function paint(page, type) {
  const address = await page.evaluate((type) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
    canvas.getContext("2d").fillRect(0, 0, 8, 8);
    return canvas.toDataURL(type);
  }, type);
  return Buffer.from(address.split(",")[1], "base64");
}

/** Waits until the first art at `selector` is, or is not, the player's picture. */
function showsPicture(page, selector, wanted = true) {
  const shows = ([selector, wanted]) => {
    const art = document.querySelector(selector);
    return art && getComputedStyle(art).backgroundImage.includes("blob:") === wanted;
  };
  return page.waitForFunction(shows, [selector, wanted], { polling: 50 });
}

test("pictures from a folder are reported, shown, kept and removed", async (t) => {
  const node = await startTable(t);
  const page = await openBuilder(t, node);
  const [png, folder] = [await paint(page, "image/png"), freshFolder()];
  mkdirSync(join(folder, "Solara"));
  for (const [name, content] of Object.entries({
    "Solara/kobold_runt.PNG": png,
    "Enrage.webp": await paint(page, "image/webp"),
    "Smokescren.png": png,
    "Brand.png": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
    "Ragetusk.png": png.subarray(0, 30),
    "Thumbs.db": "",
  })) {
    writeFileSync(join(folder, name), content);
  }
  await press(page, "Card pictures…");
  await chooseFiles(page, "Choose a folder…", folder);
  await page.getByText("Added 2 pictures and left out 3 files.").waitFor();
  const leftOut = await page.getByRole("list", { name: "Left out" }).innerText();
  assert.match(leftOut, /Smokescren.png: .*"Smokescreen"/);
  assert.match(leftOut, /Brand.png: it is not a PNG/);
  assert.match(leftOut, /Ragetusk.png: the picture is damaged/);
  const art = (name) => `.card[aria-label^="${name},"] .art`;
  await showsPicture(page, art("Kobold Runt"));
  await showsPicture(page, art("Ragetusk"), false);
  await node.kill();

  const restarted = await startTable(t, [], node.home);
  const again = await openBuilder(t, restarted);
  await showsPicture(again, art("Enrage"));
  await press(again, "Card pictures…");
  await press(again, "Remove the picture of Enrage");
  await showsPicture(again, art("Enrage"), false);
  await showsPicture(again, art("Kobold Runt"));

  const lobby = await openPage(t, restarted.url);
  const fanned = await lobby.locator(".deck-fan .card").first().getAttribute("aria-label");
  const name = fanned.split(", unit")[0];
  await dropFile(lobby, `${name}.jpg`, await paint(lobby, "image/jpeg"));
  await showsPicture(lobby, art(name));
  await press(lobby, "Remove all…");
  await press(lobby, "Remove");
  await showsPicture(lobby, art(name), false);
});
