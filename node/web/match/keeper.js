// Has the node keep what the player is in the middle of, so that no reload or restart loses it.

/** @import { Command, Send } from "./types.js" */

const PAUSE_MS = 200;

/**
 * @param {Send} send
 * @param {() => Command} latest The command that stores it as it stands.
 */
export function createKeeper(send, latest) {
  let [changes, stored, isStoring] = [0, 0, false];
  /** @type {number | undefined} */
  let pause;

  async function store() {
    const upTo = changes;
    pause = undefined;
    isStoring = true;
    try {
      await send(latest());
      stored = Math.max(stored, upTo);
    } catch {
      // The page says if the node is gone, and what was typed stays on the screen.
    }
    isStoring = false;
    if (changes > upTo) storeSoon();
  }

  function storeSoon() {
    if (!isStoring) pause ??= setTimeout(store, PAUSE_MS);
  }

  /** A page that is closed, reloaded or put away on a phone has no time for a pause. */
  function hurry() {
    if (stored === changes) return;
    clearTimeout(pause);
    store();
  }

  return {
    noteChange() {
      changes += 1;
      document.addEventListener("visibilitychange", hurry, { once: true });
      addEventListener("pagehide", hurry, { once: true });
      storeSoon();
    },
    /** Whether the node's copy is as new as ours, so that any difference is another tab's work. */
    isStored: () => stored === changes,
  };
}
