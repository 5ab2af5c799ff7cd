// What the closed drawer shows of the history and the chat.
import { h } from "../../shell/dom.js";
import { makeDrawer } from "../../shell/drawer.js";

/** @import { Snapshot } from "../types.js" */

/** @param {HTMLElement} side */
export function createNews(side) {
  const drawer = makeDrawer(side, "History and chat");
  /** @type {number | undefined} */
  let toldUpTo;
  /** The last message seen, or nothing before the first snapshot. @type {string | undefined} */
  let heard;
  let heardCount = 0;

  return {
    /** @param {Snapshot} snapshot */
    update({ history, chat, names, you }) {
      const line = history.findLast(({ kind }) => kind !== "phase");
      if (line && line.index !== toldUpTo) drawer.tell(line.text);
      toldUpTo = line?.index;

      const last = JSON.stringify(chat.slice(-2));
      // A full chat drops its oldest message for each new one, and grows no longer.
      const count = Math.max(chat.length - heardCount, Number(last !== heard));
      const fresh = heard && count ? chat.slice(-count).filter(({ seat }) => seat !== you) : [];
      [heard, heardCount] = [last, chat.length];
      const message = fresh.at(-1);
      if (message)
        drawer.tell([h("bdi", {}, names[message.seat]), ": ", message.text], fresh.length);
    },
  };
}
