// Carries requests to the program, over HTTP. The site's build puts its own module in this place.

export const UNREACHABLE =
  "facedown is not running. Start it again, and use the address that it prints.";

/** The last request of a page that is being closed or put away must still arrive. */
let isClosing = false;
addEventListener("pagehide", () => (isClosing = true));
addEventListener("pageshow", () => (isClosing = false));

/**
 * Every address is relative, so that it carries the token in the page's own.
 * @param {string} method
 * @param {string} target
 * @param {string | Blob} [body] A string is JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response | undefined>} Nothing, if the node did not answer.
 */
export function carry(method, target, body, signal) {
  const isJson = typeof body === "string";
  const headers = isJson ? { "content-type": "application/json" } : undefined;
  const keepalive = isJson && (isClosing || document.hidden);
  const fetching = fetch(`api/${target}`, { method, body, headers, signal, keepalive });
  return fetching.catch(() => void signal?.throwIfAborted());
}

/**
 * Does `work` while this tab may show a match. The program's tabs all may.
 * @param {string} _id
 * @param {boolean} _takeOver Whether to take the match from another tab.
 * @param {(taken: AbortSignal) => Promise<void>} work
 * @returns {Promise<boolean>} False if another tab has the match, or has taken it.
 */
export async function holdMatch(_id, _takeOver, work) {
  await work(new AbortController().signal);
  return true;
}
