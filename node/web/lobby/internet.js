// Whether the lobby's matches use the internet, which the player is asked once.

import { request } from "../shell/api.js";
import { askWhich } from "../shell/ask.js";
import { about, refreshAbout } from "../shell/node.js";

const QUESTION =
  "A friend somewhere else can seldom reach you otherwise. While a match is open, facedown then " +
  "asks your router to forward a port, and finds relays in the public libp2p network, starting at " +
  "bootstrap.libp2p.io. Those computers, which strangers run, see your IP address and your key. " +
  "They cannot read or change a match. You can change your answer with “Over the internet”.";
const YES = "Use the internet";
const NO = "Only my network";

let saving = Promise.resolve();

/**
 * Holds for this run, and is saved for the next.
 * @param {boolean} internet
 */
export function chooseInternet(internet) {
  about.reach.internet = internet;
  async function save() {
    // Another tab may have changed the other settings, and saving would undo that.
    await refreshAbout();
    await request("PUT", "settings", { ...about.settings, internet });
    about.asks_about_internet = false;
  }
  saving = saving.then(save, save);
  return saving;
}

/** Asks, unless there is an answer. It is false if the player backs out. */
export async function settleInternet() {
  await saving.catch(() => {});
  if (!about.asks_about_internet) return true;
  const answer = await askWhich("Play over the internet?", QUESTION, [
    [NO, ""],
    [YES, "primary"],
  ]);
  if (answer) await chooseInternet(answer === YES);
  return Boolean(answer);
}
