// Takes the place of the page's shell/carrier.js on the site, where the node is in the browser.
import { Client } from "./client.js";
import { matchLock } from "./messages.js";

export const client = new Client();

export const UNREACHABLE = "facedown had to restart in this browser. Try that again.";

/** @type {typeof import("../../web/shell/carrier.js").carry} */
export async function carry(method, target, body, signal) {
  const reply = await client.ask({ method, target, body }, signal);
  const headers = { "content-disposition": `attachment; filename="${reply?.name ?? ""}"` };
  return reply && new Response(reply.body, { status: reply.status, headers });
}

/** @type {typeof import("../../web/shell/carrier.js").holdMatch} */
export async function holdMatch(id, takeOver, work) {
  const options = takeOver ? { steal: true } : { signal: AbortSignal.timeout(1000) };
  const taken = new AbortController();
  const held = async () => (await work(taken.signal), true);
  return navigator.locks.request(matchLock(id), options, held).catch((error) => {
    if (!(error instanceof DOMException && /Abort|Timeout/.test(error.name))) throw error;
    taken.abort();
    return false;
  });
}
