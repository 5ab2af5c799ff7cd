// Talks to the node.
import { carry, UNREACHABLE } from "./carrier.js";

/** The node did not answer at all. */
export class Unreachable extends Error {
  constructor() {
    super(UNREACHABLE);
  }
}

/**
 * A refusal becomes an error with the node's own words.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [content] A file or other blob goes as it is; anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function send(method, path, content, signal) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await carry(method, path, body, signal);
  if (!response) throw new Unreachable();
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
 * A file that the node makes or keeps, under the name that it gives.
 * @param {"GET" | "POST"} method
 * @param {string} path
 */
export async function fetchFile(method, path) {
  const response = await send(method, path);
  const [, name = ""] = response.headers.get("content-disposition")?.split('"') ?? [];
  return new File([await response.blob()], name);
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
