// What a site's tabs and its one running node say to each other.

/** Every tab hears this channel, and so does the node, in whichever tab's worker it runs. */
export const COMMON_CHANNEL = "facedown";
/** The Web Lock of the worker that runs the node. */
export const NODE_LOCK = "facedown node";

/** The Web Lock of the tab that shows a match. @param {string} id */
export const matchLock = (id) => `facedown match ${id}`;

/** @param {string} tab */
export const replyChannel = (tab) => `facedown ${tab}`;

/**
 * `run` names one run of the node. A request is answered only by the run that it names.
 * @typedef {{ method: string, target: string, body?: string | Blob }} Request
 * @typedef {{ type: "hello" }
 *   | { type: "running", run: string }
 *   | { type: "request", run: string, tab: string, id: number, request: Request }} Common
 */

/** @typedef {{ id: number, status: number, body: Uint8Array<ArrayBuffer> | string, name?: string }} Reply */

/**
 * What a worker tells its own tab.
 * @typedef {{ type: "starting" } | { type: "failed", why: string }} Report
 */
