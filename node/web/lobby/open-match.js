// One open match, from the first connection to the end screen.

import { mountMatch } from "../match/screen.js";
import { get, request, Unreachable } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt } from "../shell/forms.js";
import { about, cardSet, decksOf } from "../shell/node.js";
import { go, renderFailure } from "../shell/router.js";
import { sitDown } from "./start.js";
import { mountInviting, renderConnecting, renderOffer } from "./waiting.js";

/** @import { Command, Snapshot } from "../match/types.js" */
/** @import { Offer } from "./waiting.js" */

/**
 * @typedef {{ revision: number } & (
 *   | { phase: "connecting", progress: string }
 *   | { phase: "failed", error: string }
 *   | { phase: "offered", set: string, offer: Offer }
 *   | { phase: "seated", set: string, snapshot: Snapshot }
 * )} OpenMatch
 */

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
      if (state.revision > seen) yield state;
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
  /** @type {{ kind: string, update(snapshot: Snapshot): void, destroy(): void } | undefined} */
  let mounted;
  /** @type {Snapshot | undefined} */
  let latest;
  let shown = 0;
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

  async function widen() {
    about.reach.internet = true;
    await rematch();
    await closeMatch(id);
  }

  function close() {
    go();
    return closeMatch(id);
  }

  /**
   * @param {string} setId
   * @param {Snapshot} snapshot
   */
  async function showSnapshot(setId, snapshot) {
    latest = snapshot;
    const kind = snapshot.stage === "inviting" ? "inviting" : "match";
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
              logUrl: `api/sittings/${id}/log`,
              // A match that still needs this node goes on, and the lobby leads back to it.
              onLeave: () => (hasEnded(latest) ? attempt(close) : go()),
              onRematch: () => attempt(rematch),
              onReplay: () =>
                attempt(async () => go("replay", await request("POST", `sittings/${id}/replay`))),
            });
      mounted = { kind, ...screen };
    }
    mounted.update(snapshot);
  }

  try {
    for await (const state of follow(id, leaving)) {
      if (state.phase === "connecting") {
        fill(root, renderConnecting(state.progress, close));
      } else if (state.phase === "failed") {
        fill(root, renderFailure("Could not connect", state.error));
      } else if (state.phase === "offered") {
        const [set, decks] = await Promise.all([cardSet(state.set), decksOf(state.set)]);
        fill(root, renderOffer(id, state.offer, set, decks, close));
      } else {
        await showSnapshot(state.set, state.snapshot);
      }
      shown = state.revision;
      showing.dispatchEvent(new Event("shown"));
    }
  } finally {
    mounted?.destroy();
  }
}

/** @param {Snapshot | undefined} snapshot */
function hasEnded(snapshot) {
  return snapshot?.stage === "over" || snapshot?.stage === "stopped";
}
