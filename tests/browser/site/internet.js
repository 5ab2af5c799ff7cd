// A small internet inside `../sealed`: a server with a relay and the site, and homes behind routers.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { freshFolder, REPOSITORY, run } from "../support/nodes.js";

export const SERVER = "11.0.0.1";
export const SITE = process.env.SITE ?? join(REPOSITORY, "target/site");

const ROUTER_RULES = `table inet router {
  chain out { type nat hook postrouting priority 100; oifname wan masquerade random; }
  chain in { type filter hook input priority 0; iifname wan ct state new drop; }
  chain through { type filter hook forward priority 0; iifname wan ct state new drop; }
}`;

/** Runs a command in a place, which is the words that lead into its network. */
export function runIn(place, words, input) {
  const [program, ...args] = [...place, ...words];
  return execFileSync(program, args, { input, encoding: "utf8" });
}

export const ip = (place, lines) => runIn(place, ["ip", "-batch", "-"], lines.join("\n") + "\n");

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run each file through ../sealed");
// Chromium drops its requests when an address comes or a link goes. So no interface gets a
// link-local address, which comes up to 2 s late, and a spare port keeps the bridge's link up.
const NO_IPV6 = "/proc/sys/net/ipv6/conf/default/disable_ipv6";
if (existsSync(NO_IPV6)) writeFileSync(NO_IPV6, "1");
ip(
  [],
  [
    "link add name wan up type bridge",
    "link add name spare up master wan type veth peer name spare-end",
    "link set spare-end up",
    `addr add ${SERVER}/24 dev wan`,
  ],
);

/** A new, empty network that lasts for the test. */
export async function newPlace(t) {
  const holder = spawn("unshare", ["--net", "sh", "-c", "ip link set lo up; echo; exec cat"]);
  t.after(() => holder.kill());
  await once(holder.stdout, "data");
  return Object.assign(["nsenter", `--net=/proc/${holder.pid}/ns/net`], { pid: holder.pid });
}

let homes = 0;

/** A home whose router lets nothing in, and picks a new port for each connection. */
export async function behindNat(t) {
  const [router, home, number] = [await newPlace(t), await newPlace(t), 10 + homes++];
  ip([], [`link add name to${number} up master wan type veth peer name wan netns ${router.pid}`]);
  ip(router, [
    `addr add 11.0.0.${number}/24 dev wan`,
    "link set wan up",
    `link add name lan up type veth peer name eth netns ${home.pid}`,
    "addr add 192.168.1.1/24 dev lan",
  ]);
  runIn(router, ["sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"]);
  runIn(router, ["nft", ROUTER_RULES]);
  ip(home, [
    "addr add 192.168.1.2/24 dev eth",
    "link set eth up",
    "route add default via 192.168.1.1",
  ]);
  return home;
}

function certificate() {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(freshFolder(), name));
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
  const subject = ["-subj", "/CN=facedown", "-addext", `subjectAltName=IP:${SERVER}`];
  const files = ["-out", cert, "-keyout", key];
  execFileSync("openssl", ["req", "-x509", ...kind, ...subject, ...files], { stdio: "ignore" });
  return ["--cert", cert, "--cert-key", key];
}

/** `facedown relay` or `witness` with the site, over TLS. `relay` is its TCP address alone. */
export async function startServer(t, folder = SITE, command = "relay") {
  const sockets = ["tcp/0", "tcp/0/tls/ws"].flatMap((end) => ["--listen", `/ip4/${SERVER}/${end}`]);
  const serving = ["--serve", folder, "--serve-at", `${SERVER}:0`, ...certificate()];
  const node = run(t, [command, ...sockets, ...serving]);
  const { url } = await node.next("site");
  const addresses = [await node.next(command), await node.next(command)].map(
    (line) => line.address,
  );
  return { url, relay: addresses.find((address) => !address.includes("/ws")), kill: node.kill };
}
