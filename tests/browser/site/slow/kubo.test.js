// A tab plays the program through Kubo, over WebTransport, while Kubo cuts each circuit after 120 s.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { press } from "../../support/lobby.js";
import { freshFolder, REPOSITORY, run } from "../../support/nodes.js";
import { Novice } from "../../support/novice.js";
import { openBrowser, verdictOfLog } from "../browser.js";
import { behindNat, runIn, SERVER, startServer } from "../internet.js";

const IPFS = join(REPOSITORY, "target/namespace-tools/kubo/bin/ipfs");
const QUIC = `/ip4/${SERVER}/udp/4001/quic-v1`;
const CUTS = 2;

/** A public node with the default limits, which looks for no other. Gives its QUIC address. */
async function startKubo(t) {
  const folder = freshFolder();
  const ipfs = ["env", `IPFS_PATH=${folder}`, "IPFS_TELEMETRY=off", IPFS];
  runIn(ipfs, ["init", "--empty-repo"]);
  const config = JSON.parse(readFileSync(join(folder, "config"), "utf8"));
  const settings = {
    "Addresses.Swarm": [QUIC, `${QUIC}/webtransport`, `/ip4/${SERVER}/tcp/4001`],
    "Addresses.API": [],
    "Addresses.Gateway": [],
    Bootstrap: [],
    "DNS.Resolvers": {},
    "Routing.DelegatedRouters": [],
    "Ipns.DelegatedPublishers": [],
    "AutoConf.Enabled": false,
    "AutoTLS.Enabled": false,
    "Discovery.MDNS.Enabled": false,
    "Swarm.DisableNatPortMap": true,
    "HTTPRetrieval.Enabled": false,
    "Provide.Enabled": false,
    "Routing.Type": "dhtserver",
    "Internal.Libp2pForceReachability": "public",
  };
  for (const [name, value] of Object.entries(settings)) {
    const path = name.split(".");
    path.slice(0, -1).reduce((section, key) => (section[key] ??= {}), config)[path.at(-1)] = value;
  }
  writeFileSync(join(folder, "config"), JSON.stringify(config));
  const daemon = spawn(ipfs[0], [...ipfs.slice(1), "daemon"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => daemon.kill("SIGKILL"));
  for await (const [line] of on(createInterface(daemon.stdout), "line", { close: ["close"] }))
    if (line.includes("Daemon is ready")) return `${QUIC}/p2p/${config.Identity.PeerID}`;
  assert.fail("Kubo did not start");
}

test("a match through a relay found with --internet outlasts two cut circuits", async (t) => {
  const [{ url }, kubo] = [await startServer(t), await startKubo(t)];
  const args = ["host", "--deck", "unity", "--bot", "random", "--clock", "off", "--site", url];
  const host = run(t, [...args, "--internet", "--bootstrap", kubo], freshFolder(), [
    ...(await behindNat(t)),
    "env",
    "FACEDOWN_LOG=facedown_net=debug",
  ]);
  const guest = await (await openBrowser(t)).visit((await host.next("invite")).link);
  const node = () => guest.page.workers().find((worker) => worker.url().includes("node-worker"));
  await press(guest.page, "Accept and play");

  const novice = new Novice(guest);
  const started = Date.now();
  for (let cuts = 1; cuts <= CUTS; cuts++) {
    for (let answers = 0; answers < 3; answers++) {
      assert.notEqual(await guest.question(), "over");
      await novice.answer();
    }
    await guest.page.waitForTimeout(started + cuts * 130_000 - Date.now());
  }
  assert.ok(node(), "the same page has run throughout");
  // A seamless redial shows only in the diagnostics.
  assert.ok(host.complaints().match(/a new stream/g).length > CUTS);
  await guest.playOut(() => novice.answer());
  assert.equal((await verdictOfLog(t, guest)).verdict, "verified");
  assert.equal((await host.next("verdict")).verdict, "verified");
});
