// Talks to the node. Every address is relative, so that it carries the token in the page's own.

/** The node did not answer at all. */
export class Unreachable extends Error {
  constructor() {
    super("facedown is not running. Start it again, and use the address that it prints.");
  }
}

/** The last request of a page that is being closed or put away must still arrive. */
let isClosing = false;
addEventListener("pagehide", () => (isClosing = true));
addEventListener("pageshow", () => (isClosing = false));

/**
 * A refusal becomes an error with the node's own words.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [content] A file or other blob goes as it is; anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function send(method, path, content, signal) {
  const isJson = content !== undefined && !(content instanceof Blob);
  const body = isJson ? JSON.stringify(content) : content;
  const headers = isJson ? { "content-type": "application/json" } : undefined;
  const keepalive = isJson && (isClosing || document.hidden);
  const response = await fetch(`api/${path}`, { method, body, headers, signal, keepalive }).catch(
    (error) => {
      throw signal?.aborted ? error : new Unreachable();
    },
  );
  if (response.ok) return response;
  const text = await response.text();
  throw new Error(text.charAt(0).toUpperCase() + text.slice(1));
}

/**
 * As `send`, for an answer in JSON or none.
 * @param {Parameters<typeof send>} details
 * @returns {Promise<any>}
 */
export async function request(...details) {
  const text = await (await send(...details)).text();
  return text ? JSON.parse(text) : undefined;
}

/**
 * Has the node make a file.
 * @param {string} path
 */
export async function fetchFile(path) {
  return (await send("POST", path)).blob();
}

/**
 * A file that the node keeps.
 * @param {string} path
 */
export async function getFile(path) {
  return (await send("GET", path)).blob();
}

/**
 * Sends a file, unless it is longer than the node would read.
 * @param {string} path
 * @param {Blob} file
 * @param {number} limit In bytes.
 */
export function upload(path, file, limit) {
  if (file.size > limit) throw new Error(`That file is too long: the limit is ${limit} bytes.`);
  return request("POST", path, file);
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export function get(path, signal) {
  return request("GET", path, undefined, signal);
}
