// Takes a player to each of their matches, from whatever screen they are on.

import { isAway } from "../match/your-move.js";
import { chime, notify } from "../shell/alerts.js";
import { causeOf, toast } from "../shell/overlay.js";
import { go, link } from "../shell/router.js";
import { follow } from "./following.js";
import { noteVisit, visits } from "./visits.js";

/** @import { State } from "./types.js" */

/** @type {Set<string>} */
const awaited = new Set();

/**
 * The player's table in the newest round, while it has no result.
 * @param {State} state
 */
export function tableDue({ view, status: { you } }) {
  const tables = view?.stage === "playing" ? view.rounds.at(-1)?.tables : [];
  return tables?.find(({ players, points }) => !points && players.some((each) => each === you));
}

/**
 * Calls the player once for each match, so that they can leave it to look at the standings.
 * @param {State} state
 */
export function summon(state) {
  const { view, sitting: match } = state;
  if (!view || match === null || match === visits.get(view.id)?.seat?.match) return;
  const round = view.rounds.length;
  const table = tableDue(state);
  // The node may name a match a moment before it shows that match's round.
  if (!table) return;
  noteVisit(view.id, { seat: { match, round } });
  if (location.hash === link("match", match)) return;
  const news = `Round ${round}: your match is at table ${table.table}.`;
  go("match", match);
  toast(news, "good");
  chime();
  if (isAway()) notify(news, view.title);
}

/**
 * Goes on calling the player for as long as the node runs the tournament.
 * @param {string} id
 */
export async function awaitRounds(id) {
  if (awaited.has(id)) return;
  awaited.add(id);
  try {
    for await (const state of follow(id)) {
      summon(state);
      const { error } = state.status;
      if (error && location.hash !== link("tournament", id)) throw new Error(error);
    }
  } catch (error) {
    toast(`Your tournament has stopped here: ${causeOf(error)}`, "bad");
  }
  awaited.delete(id);
}
