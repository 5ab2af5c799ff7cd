// Runs the node, once no other tab's worker does. Only a worker can write and flush without waiting.
import start, { TabNode } from "bindings";
import { BUILD, FILES } from "build";
import { COMMON_CHANNEL, NODE_LOCK, replyChannel } from "./messages.js";

/** @import { Common, Reply, Report, Request } from "./messages.js" */

/** The last holder's file may close a moment after its lock is free. */
const OPEN_TRIES = 50;
const OPEN_PAUSE_MS = 100;
const CANNOT_KEEP =
  "This browser will not keep the site's data, as in a private window or with cookies blocked. " +
  "A match must be stored before it is signed, so open the site in an ordinary window.";

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {unknown} error */
const fail = (error) =>
  tell({ type: "failed", why: error instanceof Error ? error.message : String(error) });

async function openHome() {
  // Two sites on one origin, as on GitHub Pages, can read each other's data in any case.
  const folder = await navigator.storage?.getDirectory?.().catch(() => undefined);
  if (!folder) throw new Error(CANNOT_KEEP);
  for (let left = OPEN_TRIES; ; left--) {
    try {
      const file = await folder.getFileHandle("facedown.redb", { create: true });
      return await file.createSyncAccessHandle();
    } catch (error) {
      if (left === 0) throw new Error(`${CANNOT_KEEP} (${error})`, { cause: error });
      await new Promise((resolve) => setTimeout(resolve, OPEN_PAUSE_MS));
    }
  }
}

/** @returns {Promise<string[]>} None, for a site that names none or cannot be asked. */
function siteRelays() {
  const asking = fetch("site.json").then((reply) => reply.json());
  return asking.then(({ relays }) => [...relays].map(String)).catch(() => []);
}

/**
 * Starts a worker for one bot. `think` takes one puzzle at a time.
 * @param {WebAssembly.Module} module
 */
function startThinker(module) {
  const worker = new Worker(FILES.botWorker);
  const failure = new Promise((resolve) => {
    worker.onerror = (event) => (event.preventDefault(), resolve(event.message));
  });
  worker.postMessage(module);
  return {
    think: (/** @type {Uint8Array} */ puzzle) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        failure.then(reject);
        worker.postMessage(puzzle);
      }),
    stop: () => worker.terminate(),
  };
}

/**
 * @param {TabNode} node
 * @param {Request} request
 */
async function answer(node, { method, target, body = "" }) {
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  return node.answer(method, target, bytes, typeof body === "string");
}

/** @param {TabNode} node */
function serve(node) {
  const [common, run] = [new BroadcastChannel(COMMON_CHANNEL), crypto.randomUUID()];
  const announce = () => common.postMessage({ type: "running", run });
  common.onmessage = async (/** @type {MessageEvent<Common>} */ { data }) => {
    if (data.type === "hello") announce();
    if (data.type !== "request" || data.run !== run) return;
    const unread = (/** @type {Error} */ why) =>
      /** @type {const} */ ([400, why.message, undefined]);
    const [status, body, name] = await answer(node, data.request).catch(unread);
    const replies = new BroadcastChannel(replyChannel(data.tab));
    replies.postMessage(/** @satisfies {Reply} */ ({ id: data.id, status, body, name }));
    replies.close();
  };
  announce();
}

async function run() {
  tell({ type: "starting" });
  const compiling = WebAssembly.compileStreaming(fetch(FILES.wasm));
  const [module, home, relays] = await Promise.all([compiling, openHome(), siteRelays()]);
  await start({ module_or_path: module });
  const site = new URL(".", location.href).href;
  serve(await TabNode.start(home, BUILD, site, relays, () => startThinker(module)));
  // The lock is held until the tab ends this worker.
  await new Promise(() => {});
}

// After a panic the module's state cannot be trusted, so the node must stop.
addEventListener("error", ({ message }) => fail(message));
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
if (navigator.locks) navigator.locks.request(NODE_LOCK, run).catch(fail);
else fail("This page needs a secure address, one that starts with https://.");
