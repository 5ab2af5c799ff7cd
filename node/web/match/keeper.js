// Has the node keep what the player is in the middle of, so that no reload or restart loses it.

/** @import { Command, Send } from "./types.js" */

/** The least time between two requests, each of which is a write to disk and a new snapshot. */
const PAUSE_MS = 150;

/**
 * @param {Send} send
 * @param {() => Command} latest The command that stores it as it stands.
 */
export function createKeeper(send, latest) {
  let [changes, stored, isBusy] = [0, 0, false];

  async function store() {
    const upTo = changes;
    try {
      await send(latest());
      stored = Math.max(stored, upTo);
    } catch {
      // The page says if the node is gone, and what was typed stays on the screen.
    }
  }

  async function storeUntilQuiet() {
    isBusy = true;
    for (let sent = 0; sent !== changes;) {
      sent = changes;
      await store();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    isBusy = false;
  }

  /** A page that is closed, reloaded or put away on a phone has no time for a pause. */
  const hurry = () => stored !== changes && store();

  return {
    noteChange() {
      changes += 1;
      document.addEventListener("visibilitychange", hurry, { once: true });
      addEventListener("pagehide", hurry, { once: true });
      if (!isBusy) storeUntilQuiet();
    },
    /** Whether the node's copy is as new as ours, so that any difference is another tab's work. */
    isStored: () => stored === changes,
  };
}
