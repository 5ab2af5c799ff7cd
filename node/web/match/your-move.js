// Calls the player when the move comes back to them, but not at each step of their own turn.
import {
  allowNotifications,
  chime,
  needsPermission,
  notify,
  prepareAudio,
} from "../shell/alerts.js";
import { button } from "../shell/forms.js";
import { about } from "../shell/node.js";

/** @import { Snapshot } from "./types.js" */

/** After a wait this long, a player may have looked elsewhere. */
const LONG_WAIT_MS = 2000;
const OPPONENTS_DOING = ["attack", "response"];

export const isAway = () => document.hidden || !document.hasFocus();

/**
 * @param {HTMLElement} screen
 * @param {string} title The game's.
 */
export function createYourMove(screen, title) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  /** What was last asked, and in which turn. @type {{ question: string, turn: string } | undefined} */
  let last;
  /** @type {number | undefined} */
  let waitingSince;
  /** @type {Notification | undefined} */
  let notification;
  const withdraw = () => notification?.close();

  async function allow() {
    element.hidden = true;
    await allowNotifications();
  }
  const element = button("Notify me when it is my move", allow, "quiet small notify-offer");
  prepareAudio();
  addEventListener("focus", withdraw, options);
  // Someone who chose notifications in an earlier run has only the browser left to tell.
  const askAgain = () => about.preferences.notify && needsPermission() && allow();
  screen.addEventListener("click", askAgain, { ...options, once: true });

  return {
    element,

    /** @param {Snapshot} snapshot */
    update({ prompt, sideboarding, game_number: game, turn: turnNumber, you, names, ...rest }) {
      const isAgainstPerson = you !== null && !rest.gives_hints && !rest.coaching;
      element.hidden = !isAgainstPerson || !needsPermission();
      const question = prompt ? `prompt ${prompt.id}` : sideboarding && `sideboard ${game}`;
      if (!question || you === null) {
        waitingSince ??= performance.now();
        return void withdraw();
      }
      if (question === last?.question && waitingSince === undefined) return;
      const turn = `${game} ${turnNumber} ${!sideboarding}`;
      const hasWaited = waitingSince !== undefined;
      const isNews =
        (last ? turn !== last.turn : hasWaited) ||
        (!prompt?.can_cancel && OPPONENTS_DOING.includes(prompt?.reason ?? "")) ||
        performance.now() - (waitingSince ?? Infinity) >= LONG_WAIT_MS ||
        (isAway() && (hasWaited || !last));
      [last, waitingSince] = [{ question, turn }, undefined];
      if (!isNews) return;
      chime();
      withdraw();
      if (isAway()) notification = notify("Your move", `${title}, against ${names[1 - you]}`);
    },

    destroy() {
      listening.abort();
      withdraw();
    },
  };
}
