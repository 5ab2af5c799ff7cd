// The replay viewer: a log's verdict, and the table at any of its events.

import { mountBoard } from "../match/board.js";
import { renderBriefVerdict, renderFullVerdictButton, renderVerdict } from "../match/verdict.js";
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { makeDrawer } from "../shell/drawer.js";
import { acceptDrops, fileButton } from "../shell/files.js";
import { attempt, button, field, select } from "../shell/forms.js";
import { about, cardSet } from "../shell/node.js";
import { link } from "../shell/router.js";
import { withBotLevel } from "../shell/words.js";
import { openLog, renderChooser } from "./open.js";
import { mountStory } from "./story.js";
import { standingAt, stepsOf } from "./timeline.js";
import { mountTransport } from "./transport.js";

/** @import { Verdict } from "../match/types.js" */
/** @import { Recording } from "./timeline.js" */

/** Browsers limit how often a page may rewrite its address. */
const BOOKMARK_MS = 400;
/** A jump of more events than this is not animated. */
const MOST_ANIMATED = 12;

/**
 * @param {string} look
 * @param {string[]} [origin] The open match whose end screen led here, or a tournament's results.
 */
function renderBack(look, origin = []) {
  const [match] = origin;
  if (match === "results")
    return h("a", { class: ["button", look], href: link(...origin) }, "Back to the tournament");
  const [href, place] = match ? [link("match", match), "result"] : [link(), "lobby"];
  return h("a", { class: ["button", look], href }, `Back to the ${place}`);
}

/** @param {Verdict} verdict */
function renderUnplayable(verdict) {
  return h(
    "main",
    { class: "centred" },
    h(
      "section",
      { class: "panel pane" },
      h("h1", {}, "This file holds no match to replay"),
      renderVerdict(verdict),
      h("div", { class: "actions" }, fileButton("Choose another log…", openLog), renderBack("")),
    ),
  );
}

/**
 * A log holds a player's hidden cards only once they have opened their deck for the audit.
 * @param {Verdict} verdict
 * @returns {[string, string][]}
 */
function viewpoints({ decks, names }) {
  /** @type {[string, string][]} */
  const all = [
    ["all", "All cards"],
    ["host", `As ${names[0]} saw it`],
    ["guest", `As ${names[1]} saw it`],
    ["spectator", "As a spectator saw it"],
  ];
  const isPossible = [decks[0] && decks[1], decks[0], decks[1], true];
  return all.filter((_, place) => isPossible[place]);
}

/** @type {import("../shell/router.js").Screen} */
export async function showReplay(root, leaving, id, bookmark, eyes, ...origin) {
  acceptDrops("Drop a match’s log to replay it", openLog, leaving);
  if (!id) return fill(root, renderChooser(leaving));
  let address = location.hash;
  /** @type {Recording} */
  const recording = await get(`replays/${id}`, leaving);
  const { verdict } = recording;
  const { offence } = verdict;
  const ownSeat = verdict.keys.indexOf(about.key);
  const names = ownSeat < 0 ? verdict.names : verdict.names.map(withBotLevel);
  const steps = stepsOf(recording);
  if (!recording.set || steps.length === 0) return fill(root, renderUnplayable(verdict));
  const catalog = await cardSet(recording.set);
  leaving.throwIfAborted();

  const stage = h("div", { class: "replay-board" });
  const blank = h("p", { class: "replay-blank" }, "The decks are being laid out.");
  const transport = mountTransport(catalog.game, steps, verdict, seek, leaving);
  const story = mountStory(catalog, steps, verdict);
  const views = viewpoints({ ...verdict, names });
  const wanted = [eyes, ["host", "guest"][ownSeat]];
  eyes = wanted.find((each) => views.some(([view]) => view === each)) ?? views[0][0];
  let at = 0;
  let drawn = -1;
  let isDrawing = false;
  let bookmarking = 0;

  /** One request at a time, so that a drag of the scrubber shows only where it has got to. */
  async function draw() {
    if (isDrawing) return;
    isDrawing = true;
    const [event, seenBy] = [at, eyes];
    const applied = Math.min(event, recording.steps.length - 1);
    const view = await get(`replays/${id}/${applied}/${seenBy}`).finally(() => (isDrawing = false));
    const isNear = drawn >= 0 && event - drawn <= MOST_ANIMATED;
    const standing = standingAt(steps, event);
    const told = standing.flatMap((step) => (isNear && step.seq > drawn ? step.told : []));
    const game = standing.filter((step) => step.game === steps[event].game);
    const history = game.flatMap((step) => step.told);
    blank.hidden = view !== null;
    board.update({ view, you: seenBy === "guest" ? 1 : null, names, told, history });
    root.classList.toggle("guest-near", seenBy === "guest");
    drawn = event;
    stage.dataset.event = String(event);
    if (at !== event || eyes !== seenBy) await draw();
  }

  /** @param {number} event */
  function seek(event) {
    at = event;
    transport.update(at);
    story.update(at);
    drawer.tell(story.latest(at));
    attempt(draw);
    clearTimeout(bookmarking);
    bookmarking = setTimeout(remember, BOOKMARK_MS);
  }

  function remember() {
    // The address changes a moment before `leaving` says so.
    if (location.hash !== address) return;
    history.replaceState(null, "", link("replay", id, at, eyes, ...origin));
    address = location.hash;
  }

  const side = h(
    "aside",
    { class: "replay-side" },
    h("header", {}, h("h1", {}, "Replay"), renderBack("small", origin)),
    h("p", { class: "replay-players" }, h("bdi", {}, names[0]), " hosts ", h("bdi", {}, names[1])),
    renderBriefVerdict({ ...verdict, names }),
    h(
      "div",
      { class: "replay-actions" },
      renderFullVerdictButton(verdict, "small"),
      offence !== null &&
        button("Go to the offence", () => transport.jump(offence), "small danger"),
    ),
    field(
      "Show",
      select(views, eyes, (view) => {
        eyes = view;
        seek(at);
      }),
    ),
    !verdict.decks.every(Boolean) &&
      h(
        "small",
        { class: "muted" },
        "A player’s hidden cards are in a log only after their audit.",
      ),
    story.element,
  );
  fill(root, h("main", { class: "replay" }, stage, blank, transport.element, side));
  const drawer = makeDrawer(side, "History and verdict");
  const board = mountBoard(stage, { game: catalog.game, catalog });
  leaving.addEventListener("abort", () => {
    clearTimeout(bookmarking);
    board.destroy();
  });

  const firstTurn = steps.findIndex(({ turn }) => turn > 0);
  const start = offence ?? (firstTurn < 0 ? steps.length : firstTurn);
  transport.jump(/^\d+$/.test(bookmark) ? Number(bookmark) : start);
}
