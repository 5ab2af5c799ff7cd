// Matches in tabs, through a real relay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { TOUCH } from "../support/fit.js";
import { choose, press, resign, verdictOf } from "../support/lobby.js";
import { freshFolder, run } from "../support/nodes.js";
import { Novice } from "../support/novice.js";
import { checkScreen } from "../support/pages.js";
import { awaitPrompt, hostLink, openBrowser, verdictOfLog } from "./browser.js";
import { behindNat, SITE, startServer } from "./internet.js";

const BOT = ["--bot", "greedy", "--pace", "0"];

async function hostBehindNat(t, args) {
  const host = run(
    t,
    ["host", "--deck", "unity", ...BOT, ...args],
    freshFolder(),
    await behindNat(t),
  );
  return { ...host, ...(await host.next("invite")) };
}

test("a phone opens a link and plays the program, which is behind a NAT", async (t) => {
  const { url, relay } = await startServer(t);
  const host = await hostBehindNat(t, ["--relay", relay, "--site", url, "--spectators"]);
  assert.equal(host.link, `${url}#${host.invite}`);

  const guest = await (await openBrowser(t, TOUCH)).visit(host.link);
  await guest.page.getByRole("heading", { name: /invites you to play/ }).waitFor();
  assert.ok(!guest.page.url().includes(host.invite), "the secret leaves the address");
  await guest.page.reload();
  await guest.page.getByRole("heading", { name: /invites you to play/ }).waitFor();
  await guest.page.getByRole("textbox", { name: /^Your name/ }).fill("Zoë");
  await checkScreen(guest.page, "site-offer");
  await press(guest.page, "Accept and play");
  assert.equal((await host.next("link")).path, "relayed");
  const watcher = await (await openBrowser(t)).visit(host.watch_link);
  await watcher.page.locator(".match .board").getByText("Zoë").first().waitFor();

  const novice = new Novice(guest);
  await guest.playOut(() => novice.answer());
  const [theirs, ours] = [await host.next("verdict"), await verdictOfLog(t, guest)];
  assert.deepEqual([theirs.verdict, ours.verdict], ["verified", "verified"]);
  assert.equal((await run(t, ["verify", theirs.log]).next("verdict")).head, ours.head);
  await verdictOf(watcher.page, "verified");
});

test("two tabs finish a match, though one browser is killed on the way", async (t) => {
  const { url } = await startServer(t);
  const host = await (await openBrowser(t)).visit(url);
  await choose(host.page, "Legions of Will");
  await host.page.getByRole("radio", { name: "Mire Court" }).check();
  const link = await hostLink(host);
  await host.page.getByRole("img", { name: "The link as a QR code" }).waitFor();
  await checkScreen(host.page, "site-inviting");
  // As a phone may, while its player sends the link.
  await host.page.reload();

  const browser = await openBrowser(t);
  async function playAsGuest() {
    let guest = await browser.visit(link);
    await press(guest.page, "Accept and play");
    for (let answers = 0; answers < 6; answers++) {
      await guest.question();
      await new Novice(guest).answer();
    }
    // A half-built play is not signed, and so not kept.
    while ((await guest.question()) !== "main") await new Novice(guest).answer();
    const prompt = await guest.prompt();
    guest = await (await browser.crash()).visit(url);
    await awaitPrompt(guest, prompt);
    const novice = new Novice(guest);
    await guest.playOut(() => novice.answer());
    return guest;
  }
  const novice = new Novice(host);
  const [guest] = await Promise.all([playAsGuest(), host.playOut(() => novice.answer())]);
  const verdicts = [await verdictOfLog(t, host), await verdictOfLog(t, guest)];
  assert.deepEqual(
    verdicts.map(({ verdict }) => verdict),
    ["verified", "verified"],
  );
  assert.equal(verdicts[0].head, verdicts[1].head);

  await t.test("and agree on a rematch", async () => {
    await press(host.page, "Offer a rematch");
    await guest.page.getByRole("button", { name: /^Accept/ }).click();
    await guest.page.locator(".sheet.ending").waitFor({ state: "detached" });
    await resign(guest.page);
    await verdictOf(host.page, "verified");
  });
});

test("the program follows a tab's link, and a second tab leaves the match alone", async (t) => {
  const { url } = await startServer(t);
  const browser = await openBrowser(t);
  const first = await browser.visit(url);
  const link = await hostLink(first);
  const guest = run(
    t,
    ["join", link, "--deck", "unity", ...BOT],
    freshFolder(),
    await behindNat(t),
  );
  await first.question();
  const prompt = await first.prompt();

  const second = await browser.visit(first.page.url());
  await second.page.getByRole("heading", { name: "This match is open in another tab" }).waitFor();
  await checkScreen(second.page, "site-other-tab");
  await press(second.page, "Play it here");
  await awaitPrompt(second, prompt);
  await first.page.getByRole("heading", { name: "This match is open in another tab" }).waitFor();

  // The node is in the first tab, which a phone may stop without a word.
  const worker = first.page.workers().find((each) => each.url().includes("node-worker"));
  const sleeping = worker.evaluate(() => {
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    Atomics.wait(new Int32Array(buffer), 0, 0, 10_000);
  });
  const asleep = second.page.getByRole("alert").getByText("asleep");
  await Promise.all([asleep.waitFor(), sleeping]);
  await asleep.waitFor({ state: "detached" });
  await first.page.close();
  await resign(second.page);
  assert.equal((await guest.next("verdict")).verdict, "verified");
  await verdictOf(second.page, "verified");
});

test("a phone wins on time against a program that has quit, and its log proves it", async (t) => {
  const { url, relay } = await startServer(t, SITE, "witness");
  const host = await hostBehindNat(t, ["--witness", relay, "--site", url, "--clock", "6"]);
  const guest = await (await openBrowser(t, TOUCH)).visit(host.link);
  await guest.page.getByLabel("Trust this witness").check();
  await press(guest.page, "Accept and play");
  await guest.page.locator(".match .board .rail").first().waitFor();
  await host.kill();

  const win = guest.page.getByRole("button", { name: "Take the win" });
  const next = win.or(guest.page.locator(".match:not([data-prompt=''])"));
  for (await next.waitFor(); !(await win.isVisible()); await next.waitFor())
    await guest.answerAnyhow();
  await win.click();
  const { verdict, ending, winner } = await verdictOfLog(t, guest);
  assert.deepEqual([verdict, ending, winner], ["verified", "forfeit", 1]);
});

test("a tab whose relay is lost says so, in place of a link that is of no use", async (t) => {
  const server = await startServer(t);
  const host = await (await openBrowser(t)).visit(server.url);
  await hostLink(host);
  await host.page.getByText("The match starts when they accept.").waitFor();
  await server.kill();
  await host.page.getByRole("alert").getByText("The relay does not answer").waitFor();
  assert.equal(await host.count(".invite textarea"), 0);
});

test("if a browser has no way in, both ends are told at once", async (t) => {
  const { url } = await startServer(t);
  const host = await hostBehindNat(t, ["--site", url]);
  assert.equal(host.link, null);
  const { page } = await (await openBrowser(t)).visit(`${url}#${host.invite}`);
  await page.getByRole("alert").getByText("A browser cannot reach this table").waitFor();
  assert.match(host.complaints(), /no browser could reach this node/);
  await page.goto(`${url}#${host.invite.slice(0, -9)}`);
  await page.getByRole("alert").getByText("The invite is cut short").waitFor();
});
