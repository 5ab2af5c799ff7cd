// Reaching a tournament and following its news. Its key is its id, its stored name or its number.

import { get, request, Unreachable } from "../shell/api.js";
import { about } from "../shell/node.js";
import { noteVisit, visits } from "./visits.js";

/** @import { State } from "./types.js" */

const RETRY_MS = 1000;
/** A large field has news all the time, and each piece brings the whole tournament. */
const BREATH_MS = 250;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} way
 * @param {object} details
 * @returns {Promise<number>}
 */
const open = (way, details) =>
  request("POST", `tournaments/${way}`, { ...details, reach: about.reach });

/** @param {string} name A stored tournament's name or id. */
export const resume = (name) => open("resume", { name });

/**
 * Gives the number of the tournament that an invite leads to, or nothing for a match's invite.
 * @param {string} invite
 */
export async function attend(invite) {
  const { is_for_tournament } = await request("POST", "invites", { invite });
  if (!is_for_tournament) return undefined;
  const number = await open("attend", { invite });
  noteVisit(String(number), { invite });
  return number;
}

/**
 * Opens the tournament again if the node has forgotten its number.
 * @param {string} key
 * @returns {Promise<State>}
 */
async function reach(key) {
  const isNumber = /^\d{1,10}$/.test(key);
  const { invite, number = isNumber ? Number(key) : undefined } = visits.get(key) ?? {};
  const read = async (/** @type {number} */ number) => ({
    ...(await get(`tournaments/${number}`)),
    number,
  });
  try {
    const state = number && (await read(number));
    if (state) return state;
  } catch (error) {
    if (error instanceof Unreachable || (isNumber && !invite)) throw error;
  }
  return read(await (invite ? open("attend", { invite }) : resume(key)));
}

/**
 * Notes how to come back, and gives the key to come back by.
 * @param {string} key
 * @param {State} state
 */
function remember(key, { number, view, status }) {
  const [lasting, { invite } = {}] = [view?.id ?? key, visits.get(key)];
  if (lasting !== key) noteVisit(key, null);
  noteVisit(lasting, {
    number,
    invite: status.name ? undefined : invite,
    ...(view && { title: view.title }),
  });
  return lasting;
}

/**
 * Gives each new state in turn, until the node has stopped following the tournament.
 * @param {string} key
 * @param {AbortSignal} [leaving]
 * @param {(outage: string) => void} [report] Told while the node does not answer.
 * @returns {AsyncGenerator<State>}
 */
export async function* follow(key, leaving, report) {
  /** @type {State | undefined} */
  let state;
  while (!leaving?.aborted && !state?.status.has_stopped) {
    const last = state;
    try {
      const path = `tournaments/${last?.number}?after=${last?.revision}`;
      state = last ? { ...last, ...(await get(path, leaving)) } : await reach(key);
    } catch (error) {
      if (error instanceof Unreachable) report?.(error.message);
      else if (!last) throw error;
      // It was closed on purpose, and not forgotten by a node that restarted.
      else if (!visits.has(key)) return;
      state = undefined;
      await pause(RETRY_MS);
    }
    if (!state || state.revision === last?.revision || leaving?.aborted) continue;
    key = remember(key, state);
    report?.("");
    yield state;
    await pause(BREATH_MS);
  }
}

/**
 * Has the node stop running a tournament. A stored one can be resumed.
 * @param {string} id
 * @param {number} number
 */
export async function close(id, number) {
  await request("DELETE", `tournaments/${number}`);
  noteVisit(id, null);
}
