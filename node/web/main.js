import { showBuilder } from "./builder/screen.js";
import { showLobby } from "./lobby/screen.js";
import { showSet } from "./lobby/sets.js";
import { followLink, showHeldMatch } from "./lobby/held-match.js";
import { showReplay } from "./replay/screen.js";
import { refreshAbout } from "./shell/node.js";
import { showStopped } from "./shell/quit.js";
import { startRouter } from "./shell/router.js";
import { showOrganise } from "./tournament/organise.js";
import { showResults } from "./tournament/results.js";
import { showTournament } from "./tournament/screen.js";

/** @import { Screen } from "./shell/router.js" */

/**
 * @param {Screen} screen
 * @returns {Screen}
 */
function informed(screen) {
  return async (...parameters) => {
    await refreshAbout();
    await screen(...parameters);
  };
}

startRouter(
  /** @type {HTMLElement} */ (document.getElementById("app")),
  new Map([
    ["", informed(showLobby)],
    ["set", informed(showSet)],
    ["match", informed(showHeldMatch)],
    ["link", informed(followLink)],
    ["organise", informed(showOrganise)],
    ["tournament", informed(showTournament)],
    ["results", informed(showResults)],
    ["decks", informed(showBuilder)],
    ["replay", informed(showReplay)],
    ["stopped", showStopped],
  ]),
);
