// The ways between a tournament and one of its matches.

import { renderPane, renderProgress } from "../lobby/waiting.js";
import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/forms.js";
import { go, link } from "../shell/router.js";
import { noteVisit, visits } from "./visits.js";

/** @import { Snapshot } from "../match/types.js" */
/** @import { Arrived } from "./types.js" */

const BACK = "Back to the tournament";
/** How the node refuses to resume such a match. Its name begins with its tournament's. */
const REFUSAL = /([\w-]+)-round-\d+ cannot be resumed: it is a tournament's match/;

/**
 * In place of a lone match's exits. The tournament opens and closes a player's match itself.
 * @param {string} id The open match.
 * @param {Snapshot} snapshot
 */
export function tournamentExits(id, { terms: { tournament }, you }) {
  if (!tournament) return undefined;
  function onLeave() {
    go("tournament", tournament ?? "");
    if (you === null) stopWatching(id);
  }
  const withheld = { onRematch: undefined, onAgreed: undefined, onResume: undefined };
  return { ...withheld, onLeave, leaveLabel: BACK };
}

/**
 * One that stays open is only a row in the lobby.
 * @param {string | number} id
 */
const stopWatching = (id) => request("DELETE", `sittings/${id}`).catch(() => {});

/**
 * @param {string} id The open match.
 * @param {Snapshot} snapshot
 */
export function renderSittingDown(id, snapshot) {
  const hasStopped = snapshot.stage === "stopped";
  const back = button(BACK, () => tournamentExits(id, snapshot)?.onLeave());
  return renderPane(
    hasStopped ? "This match was not played" : "The match is about to begin",
    hasStopped
      ? h("p", { role: "status" }, "The tournament shows how the table was scored.")
      : renderProgress("Waiting for both players to sit down…"),
    h("div", { class: "actions" }, back),
  );
}

/**
 * Goes from a match that the node no longer has to its tournament. Says whether it has one.
 * @param {string} id The open match.
 * @param {string} why
 */
export function leadToTournament(id, why) {
  const visit = [...visits].find(([, { seat, watched }]) => [seat?.match, watched].includes(+id));
  const key = visit?.[0] ?? REFUSAL.exec(why)?.[1];
  if (key) location.replace(link("tournament", key));
  return Boolean(key);
}

/**
 * @param {Arrived} state
 * @param {number} round
 * @param {number} table
 */
export async function watchTable({ number, view }, round, table) {
  const { watched: earlier } = visits.get(view.id) ?? {};
  if (earlier) await stopWatching(earlier);
  const watched = await request("POST", `tournaments/${number}/watch/${round}/${table}`);
  noteVisit(view.id, { watched });
  go("match", watched);
}
