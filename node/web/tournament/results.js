// A tournament's file once it is checked: the verdict, the exports, and the way into each match.

import { get, request, upload } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { saveButton } from "../shell/files.js";
import { button } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { go, link, renderFailure } from "../shell/router.js";
import { resume } from "./following.js";
import { action, renderFrame, renderPanel, sentence } from "./parts.js";
import { renderRules } from "./rules.js";
import { createSheets } from "./sheets.js";

/** @import { View } from "./types.js" */

/** @typedef {{ verdict: string, reason: string, matches: number, head: string | null }} Report */

const MAGIC = "facedown tournament";
const MOST_BYTES = 2 ** 30;

/** @type {Record<string, [tone: string, title: string]>} */
const LOOKS = {
  verified: ["good", "✓ Verified"],
  cheated: ["bad", "✕ The organiser cheated"],
  damaged: ["bad", "✕ Damaged"],
  incompatible: ["warn", "! Incompatible"],
  unfinished: ["warn", "! Unfinished"],
  unaudited: ["warn", "! Unaudited"],
};

/**
 * @param {string} path The request that checks it, under `tournaments/`.
 * @param {string} id
 */
export async function openResults(path, id) {
  go("results", await request("POST", `tournaments/${path}`), id);
}

/** @param {File} file */
export async function isTournamentFile(file) {
  return (await file.slice(0, MAGIC.length).text()) === MAGIC;
}

/** @param {File} file */
export async function openTournamentFile(file) {
  go("results", await upload("tournaments/files", file, MOST_BYTES));
}

/**
 * @param {string} path
 * @param {Report} report
 * @param {boolean} hasStandings
 * @param {string} [id] Given for one that this node took part in.
 */
function renderVerdict(path, { verdict, reason, head }, hasStandings, id) {
  const [tone, title] = LOOKS[verdict] ?? ["warn", verdict];
  const sheets = ["standings", "decks", "cards"].map((sheet) =>
    saveButton(`Export ${sheet} as CSV`, `${path}/export/${sheet}`, "small"),
  );
  const fetchLogs = async () => go("tournament", await resume(id ?? ""));
  return renderPanel(
    "Verdict",
    h(
      "p",
      { class: ["notice", tone], "data-verdict": verdict },
      h("b", {}, title),
      `\n${sentence(reason)}`,
    ),
    head && h("p", { class: "muted" }, "Every true copy has the checksum", renderKey(head)),
    h(
      "div",
      { class: "match-row-actions" },
      saveButton("Save the tournament’s file", `${path}/file`, "primary small"),
      id && verdict === "unaudited" && button("Ask the organiser for the logs", fetchLogs, "small"),
      hasStandings && [...sheets, saveButton("Export all as JSON", `${path}/export/json`, "small")],
    ),
  );
}

/** @param {string} hex */
const renderKey = (hex) => h("code", { class: "key" }, hex);

/** @type {import("../shell/router.js").Screen} */
export async function showResults(root, leaving, file, ...origin) {
  const [path, [id]] = [`tournaments/files/${file}`, origin];
  /** @type {{ report: Report, view: View | null }} */
  let checked;
  try {
    checked = await get(path, leaving);
  } catch (error) {
    // The node keeps few checked files, and on the site none past a reload.
    if (!id || leaving.aborted) throw error;
    const again = await request("POST", `tournaments/stored/${encodeURIComponent(id)}/check`);
    return void (leaving.aborted || location.replace(link("results", again, id)));
  }
  const { report, view } = checked;
  if (!view) return fill(root, renderFailure(`This file is ${report.verdict}`, report.reason));
  const hasStandings = view.standings.length > 0;
  const results = hasStandings ? await get(`${path}/results`, leaving) : undefined;
  const you = view.entrants.findLastIndex(({ key }) => key === about.key);
  const sheets = createSheets();
  sheets.update({
    view,
    you,
    results,
    atTable(round, { table, match }) {
      async function replay() {
        const recording = await request("POST", `${path}/replay/${round}/${table}`);
        go("replay", recording, "start", "all", "results", file, ...origin);
      }
      const place = `round ${round}, table ${table}`;
      return match && report.verdict === "verified" && action("Replay", replay, "small", place);
    },
  });
  const heading = h("header", {}, h("h2", {}, h("bdi", {}, view.title || "A tournament")));
  const verdict = renderVerdict(path, report, hasStandings, id);
  fill(root, renderFrame(heading, [verdict, sheets.element], renderRules(view)));
}
