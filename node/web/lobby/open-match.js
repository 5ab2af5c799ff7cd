// One open match, from the first connection to the end screen.

import { mountMatch } from "../match/screen.js";
import { get, request, Unreachable } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt } from "../shell/forms.js";
import { cardSet, decksOf } from "../shell/node.js";
import { go, link } from "../shell/router.js";
import { leadToTournament, renderSittingDown, tournamentExits } from "../tournament/match.js";
import { awaitRounds } from "../tournament/summons.js";
import { chooseInternet } from "./internet.js";
import { renderAccepted, renderClosedOffer, renderSetback } from "./setback.js";
import { sitDown } from "./start.js";
import { mountInviting, renderConnecting, renderEarlySpectator, renderOffer } from "./waiting.js";

/** @import { Command, Snapshot } from "../match/types.js" */
/** @import { Setback } from "./setback.js" */
/** @import { Offer } from "./waiting.js" */

/**
 * @typedef {{ revision: number } & (
 *   | { phase: "connecting", progress: string, doubt: Setback | null }
 *   | { phase: "failed" } & Setback
 *   | { phase: "offered", set: string, offer: Offer, is_closed: boolean }
 *   | { phase: "seated", set: string, snapshot: Snapshot }
 * )} OpenMatch
 */

/** A tab that has just been hidden paints nothing. */
const LONGEST_FRAME_MS = 100;
const RETRY_MS = 1000;

/** @param {string | number} id */
export function closeMatch(id) {
  return request("DELETE", `sittings/${id}`);
}

/**
 * Gives each new state of an open match in turn. States that pass while one is being shown are skipped.
 * @param {string} id
 * @param {AbortSignal} leaving
 * @returns {AsyncGenerator<OpenMatch>}
 */
async function* follow(id, leaving) {
  const outage = h("p", { class: "notice bad outage", role: "alert" });
  leaving.addEventListener("abort", () => outage.remove());
  for (let seen = 0; !leaving.aborted;) {
    try {
      /** @type {OpenMatch} */
      const state = await get(`sittings/${id}?after=${seen}`, leaving);
      outage.remove();
      if (state.revision !== seen) yield state;
      seen = state.revision;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      outage.textContent = error.message;
      if (!outage.isConnected) document.body.append(outage);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @type {import("../shell/router.js").Screen} */
export async function showOpenMatch(root, leaving, id) {
  /** @type {{ kind: string, update(snapshot: Snapshot): unknown, destroy(): void } | undefined} */
  let mounted;
  /** @type {Snapshot | undefined} */
  let latest;
  let shown = 0;
  /** Drawing the next snapshot before the last has been painted would only delay that. */
  let painting = Promise.resolve();
  const showing = new EventTarget();

  /**
   * Resolves once the screen shows what the command did.
   * @param {Command} command
   */
  async function send(command) {
    const revision = await request("POST", `sittings/${id}/commands`, command);
    while (shown < revision) {
      await new Promise((resolve) => showing.addEventListener("shown", resolve, { once: true }));
    }
  }

  const rematch = () => sitDown("rematch", { name: latest?.name });

  async function startAgreedRematch() {
    const next = await request("POST", `sittings/${id}/rematch`);
    // Going back to the finished match would only lead forward again.
    if (!leaving.aborted) location.replace(link("match", next));
  }

  async function widen() {
    await chooseInternet(true);
    await rematch();
    await closeMatch(id);
  }

  function close() {
    go();
    return closeMatch(id);
  }

  /**
   * Says whether it drew the table anew.
   * @param {string} setId
   * @param {Snapshot} snapshot
   */
  async function showSnapshot(setId, snapshot) {
    latest = snapshot;
    const kind = screenFor(snapshot);
    const { tournament } = snapshot.terms;
    if (tournament && snapshot.you !== null && !shown) awaitRounds(tournament);
    if (tournament && (kind !== "match" || (snapshot.stage === "stopped" && !snapshot.view))) {
      const pane = renderSittingDown(id, snapshot);
      return void (pane.textContent === root.textContent || fill(root, pane));
    }
    if (kind === "early" || kind === "accepted") {
      const set = await cardSet(setId);
      const pane =
        kind === "early"
          ? renderEarlySpectator(set, snapshot, close)
          : renderAccepted(snapshot, () => closeMatch(id));
      if (pane.textContent !== root.textContent) fill(root, pane);
      return;
    }
    if (mounted?.kind !== kind) {
      const catalog = await cardSet(setId);
      leaving.throwIfAborted();
      mounted?.destroy();
      fill(root);
      const screen =
        kind === "inviting"
          ? mountInviting(root, catalog, snapshot, { send, leave: close, widen })
          : mountMatch(root, {
              catalog,
              send,
              hint: () => request("POST", `sittings/${id}/hint`),
              logPath: `sittings/${id}/log`,
              // A match that still needs this node goes on, and the lobby leads back to it.
              onLeave: () => (hasEnded(latest) ? attempt(close) : go()),
              onRematch: rematch,
              onAgreed: startAgreedRematch,
              onResume: () => sitDown("resume", { name: latest?.name }),
              onPutAside: () => closeMatch(id).then(() => go()),
              onReplay: () =>
                attempt(async () => {
                  const replay = await request("POST", `sittings/${id}/replay`);
                  go("replay", replay, "start", "own", id);
                }),
              ...tournamentExits(id, snapshot),
            });
      mounted = { kind, ...screen };
    }
    await painting;
    leaving.throwIfAborted();
    return mounted.update(snapshot);
  }

  try {
    for await (const state of follow(id, leaving)) {
      if (state.phase === "connecting") {
        const { doubt, progress } = state;
        fill(root, doubt ? renderSetback(doubt, close, true) : renderConnecting(progress, close));
      } else if (state.phase === "failed") {
        if (leadToTournament(id, state.error)) return void attempt(() => closeMatch(id));
        fill(root, renderSetback(state, close));
      } else if (state.phase === "offered" && state.is_closed) {
        fill(root, renderClosedOffer(close));
      } else if (state.phase === "offered") {
        const [set, decks] = await Promise.all([cardSet(state.set), decksOf(state.set)]);
        fill(root, renderOffer(id, state.offer, set, decks, close));
      } else if (await showSnapshot(state.set, state.snapshot)) {
        painting = nextPaint();
      }
      shown = state.revision;
      showing.dispatchEvent(new Event("shown"));
    }
  } catch (error) {
    if (leaving.aborted || latest || !leadToTournament(id, "")) throw error;
  } finally {
    mounted?.destroy();
  }
}

/** @returns {Promise<void>} */
function nextPaint() {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}

/** @param {Snapshot} snapshot */
function screenFor({ stage, you, events }) {
  // Under a witness, a guest is seated only once the witness has started the match.
  if (stage === "inviting") return you === null ? "early" : you ? "accepted" : "inviting";
  return stage === "playing" && you === 1 && events === 0 ? "accepted" : "match";
}

/** @param {Snapshot | undefined} snapshot */
function hasEnded(snapshot) {
  return snapshot?.stage === "over" || snapshot?.stage === "stopped";
}
