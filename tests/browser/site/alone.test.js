// What a tab does with no other node: verdicts, practice, storage, and its own updates.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { RING } from "../support/learner.js";
import { press, resign, verdictOf } from "../support/lobby.js";
import { freshFolder, REPOSITORY, run } from "../support/nodes.js";
import { Novice } from "../support/novice.js";
import { dropFile, checkScreen } from "../support/pages.js";
import { awaitPrompt, openBrowser, saved, verdictOfLog } from "./browser.js";
import { SITE, startServer } from "./internet.js";

const golden = (name) => join(REPOSITORY, "tests/golden", name);

function awaitKept(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function practise(player) {
  await player.page.getByRole("combobox", { name: "Its pace" }).selectOption("Instant");
  await press(player.page, "Play the bot");
  await player.question();
}

test("with the server gone, the site still opens", async (t) => {
  const server = await startServer(t);
  const browser = await openBrowser(t);
  const first = await browser.visit(server.url);
  await awaitKept(first.page);
  await checkScreen(first.page, "site-lobby");
  const session = await browser.context.newCDPSession(first.page);
  assert.deepEqual(
    await session
      .send("Page.getInstallabilityErrors")
      .then(({ installabilityErrors }) =>
        installabilityErrors.filter(({ errorId }) => errorId !== "not-from-secure-origin"),
      ),
    [],
  );
  await first.page.close();
  await server.kill();
  const player = await browser.visit(server.url);
  const { page } = player;

  await t.test("gives each golden log its verdict", async () => {
    const rows = readFileSync(golden("verdicts.tsv"), "utf8").trim().split("\n").slice(1);
    assert.ok(rows.length >= 16);
    for (const [name, verdict, , , , head, decks] of rows.map((row) => row.split("\t"))) {
      await page.goto(`${server.url}#/replay`);
      await page.getByRole("button", { name: "Choose a log…" }).waitFor();
      await dropFile(page, name, readFileSync(golden(name)));
      await verdictOf(page, verdict);
      await press(page, "Full verdict");
      const shown = await page.getByRole("dialog").innerText();
      for (const fact of [head, ...decks.split(",")])
        assert.ok(shown.includes(fact), `${name}: ${fact}`);
    }
  });

  await t.test("practises against a bot in a worker of its own, across a reload", async () => {
    await page.goto(`${server.url}#/`);
    const workers = [];
    page.on("worker", (worker) => workers.push(worker.url()));
    await practise(player);
    while ((await player.question()) !== "main") await new Novice(player).answer();
    const prompt = await player.prompt();
    await page.reload();
    await awaitPrompt(player, prompt);
    await press(page, "Hint");
    await page.locator(RING).first().waitFor();
    for (let answers = 0; answers < 10; answers++) {
      await player.question();
      await new Novice(player).answer();
    }
    assert.ok(workers.some((url) => url.includes("bot-worker")));
    await resign(page);
    assert.equal((await verdictOfLog(t, player)).verdict, "verified");
  });

  await t.test("exports its key and matches to the program", async () => {
    await press(page, "Back to the lobby");
    await press(page, "Export…");
    const file = await saved(page, "Save the file");
    const importing = run(t, ["import", file]);
    await importing.next("import");
    const { key } = await run(t, ["id"], importing.home).next("id");
    await page.getByRole("button", { name: /^Settings/ }).click();
    await page.getByText(key).waitFor();
    assert.equal(
      (await run(t, ["matches"], importing.home).next("stored-match")).verdict.verdict,
      "verified",
    );
  });
});

test("a full quota is a message, and the match goes on once there is room", async (t) => {
  const { url } = await startServer(t);
  const browser = await openBrowser(t);
  const player = await browser.visit(url);
  const { page } = player;
  await practise(player);
  const prompt = await player.prompt();
  // The database has room to spare inside its file, so the disk itself is what fails here.
  const node = page.workers().find((worker) => worker.url().includes("node-worker"));
  await node.evaluate(() => {
    self.realWrite = self.FileSystemSyncAccessHandle.prototype.write;
    self.FileSystemSyncAccessHandle.prototype.write = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await new Novice(player).answer();
  await page.getByText("no room left").first().waitFor();
  await checkScreen(page, "site-full");
  await node.evaluate(() => (self.FileSystemSyncAccessHandle.prototype.write = self.realWrite));
  await press(page, "Resume");
  await awaitPrompt(player, prompt);
  await page.reload();
  await awaitPrompt(player, prompt);
});

test("a browser that keeps nothing is told so", async (t) => {
  const { url } = await startServer(t);
  const browser = await openBrowser(t, { serviceWorkers: "block" });
  await browser.context.route("**/node-worker-*.js", async (route) => {
    const script = readFileSync(join(SITE, route.request().url().split("/").at(-1)), "utf8");
    const refusal = `navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));`;
    await route.fulfill({ contentType: "text/javascript", body: refusal + script });
  });
  const { page } = await browser.visit(url);
  await page.getByRole("alert").getByText("will not keep the site's data").waitFor();
  await checkScreen(page, "site-private");
});

test("a new build waits until no match is open", async (t) => {
  const folder = freshFolder();
  cpSync(SITE, folder, { recursive: true, filter: (name) => !/\.(br|gz)$/.test(name) });
  const { url } = await startServer(t, folder);
  const player = await (await openBrowser(t)).visit(url);
  const { page } = player;
  await awaitKept(page);
  await practise(player);
  const prompt = await player.prompt();

  const read = (name) => readFileSync(join(folder, name), "utf8");
  const digest = (text) => createHash("sha256").update(text).digest("base64");
  const [before, after] = [
    read("index.html"),
    read("index.html").replace("<body", '<body id="new"'),
  ];
  writeFileSync(join(folder, "index.html"), after);
  const worker = read("service-worker.js").replace(digest(before), digest(after));
  writeFileSync(join(folder, "service-worker.js"), worker.replace(/"[0-9a-f]{16}"/, '"next"'));
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((installed) => installing.addEventListener("statechange", installed));
  });
  await page.reload();
  await awaitPrompt(player, prompt);
  assert.equal(await player.count("#new, .outage"), 0);

  await resign(page);
  await verdictOf(page, "verified");
  await press(page, "Back to the lobby");
  await press(page, "Update");
  await page.locator("#new .lobby").getByText("Lost to").waitFor();
});
