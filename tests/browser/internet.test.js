import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./support/lobby.js";
import { run } from "./support/nodes.js";
import { checkScreen, openPage } from "./support/pages.js";

// A node on loopback is not asked. No machine has this address, so hosting stops before it contacts anyone.
const NOWHERE = ["--listen", "/ip4/203.0.113.1/tcp/0"];

async function openLobby(t, home) {
  const node = run(t, ["--no-open", ...NOWHERE], home);
  const page = await openPage(t, (await node.next("table")).url);
  return { node, page, box: page.getByRole("checkbox", { name: "Over the internet" }) };
}

/** Presses the button, and gives whether the table that it asks for is on the internet. */
async function hostsOnInternet(page, button) {
  const hosting = page.waitForResponse("**/api/host");
  await press(page, button);
  return (await hosting).request().postDataJSON().reach.internet;
}

test("the lobby asks once whether to use the internet, and remembers either answer", async (t) => {
  const first = await openLobby(t);
  const question = first.page.getByRole("dialog", { name: "Play over the internet?" });
  await press(first.page, "Host a match");
  assert.match(await question.innerText(), /your router[^]*bootstrap.libp2p.io[^]*IP address/);
  await checkScreen(first.page, "internet-question");
  await press(first.page, "Cancel");
  await press(first.page, "Host a match");
  assert.equal(await hostsOnInternet(first.page, "Use the internet"), true);
  assert.equal(await first.box.isChecked(), true);
  await first.node.kill();

  const second = await openLobby(t, first.node.home);
  assert.equal(await hostsOnInternet(second.page, "Host a match"), true);
  await second.box.uncheck();
  assert.equal(await hostsOnInternet(second.page, "Host a match"), false);
  await second.node.kill();

  const third = await openLobby(t, first.node.home);
  assert.equal(await hostsOnInternet(third.page, "Host a match"), false);
});
