// Opening a log.

import { renderMatches } from "../lobby/matches.js";
import { upload } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { fileButton } from "../shell/files.js";
import { renderTopBar } from "../shell/frame.js";
import { about } from "../shell/node.js";
import { go } from "../shell/router.js";
import { isTournamentFile, openTournamentFile } from "../tournament/results.js";

/** @param {File} log */
export async function openLog(log) {
  if (await isTournamentFile(log)) return openTournamentFile(log);
  go("replay", await upload("replays", log, about.limits.log));
}

/** @param {AbortSignal} leaving */
export function renderChooser(leaving) {
  const drop = h(
    "section",
    { class: "log-drop" },
    h("img", { src: "shell/icon.svg", alt: "" }),
    h("h2", {}, "Drop a match’s log here"),
    h(
      "p",
      {},
      "Anyone’s log will do. It is checked on this device, from its first signature to its " +
        "audit, and then you can step through the match.",
    ),
    fileButton("Choose a log…", openLog, "primary large"),
  );
  const main = h("main", { class: "lobby" }, drop, renderMatches(leaving));
  return h("div", { class: "framed" }, renderTopBar("replay"), main);
}
