// The matches that are open now, and those that are stored.

import { get, request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, field } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { causeOf, openDialog } from "../shell/overlay.js";
import { go, link } from "../shell/router.js";
import { when } from "../shell/words.js";
import { closeMatch } from "./open-match.js";
import { sitDown } from "./start.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { GameId, Seat } from "../shell/types.js" */
/** @import { Verdict } from "../match/types.js" */

/**
 * @typedef {object} Open
 * @property {number} id
 * @property {string | null} name
 * @property {GameId | null} game
 * @property {string} title
 * @property {string} state
 */

/**
 * @typedef {object} Stored
 * @property {string} name
 * @property {Seat | null} you
 * @property {number} updated_ms
 * @property {boolean} running
 * @property {boolean} resumable
 * @property {boolean} practice
 * @property {Verdict} verdict
 */

const PAGE = 30;
const REFRESH_MS = 2000;

/** @type {Record<string, [tone: string, sign: string]>} */
const BADGES = {
  verified: ["good", "✓"],
  cheated: ["bad", "✕"],
  damaged: ["bad", "✕"],
  unfinished: ["", "…"],
};

/**
 * @param {Child} title
 * @param {Child} badge
 * @param {GameId | null} game
 * @param {(string | false)[]} facts
 * @param {Child} actions
 */
function renderRow(title, badge, game, facts, actions) {
  const set = about.sets.find((set) => set.game === game);
  return h(
    "li",
    { class: "match-row" },
    h("header", {}, h("strong", {}, title), badge),
    h("p", { class: "muted" }, [set?.title, ...facts].filter(Boolean).join(" · ")),
    h("div", { class: "match-row-actions" }, actions),
  );
}

/** @param {Stored} match */
function headline({ you, verdict: { names, winner, verdict } }) {
  if (names.length < 2) return verdict === "unfinished" ? "Nobody has joined" : "Unreadable log";
  if (you === null) return names.join(" against ");
  const decided = winner === you ? "Won against" : "Lost to";
  const undecided = verdict === "verified" ? "Drew with" : "Against";
  return [winner === null ? undecided : decided, " ", h("bdi", {}, names[1 - you])];
}

/** @param {string} name */
function openFreshInvite(name) {
  const invite = h("textarea", { class: "input code", rows: 4, autofocus: true });
  const resume = button(
    "Resume",
    () => sitDown("resume", { name, invite: invite.value }),
    "primary",
  );
  openDialog(
    "Resume with a new invite",
    h("p", {}, "If both of you have new addresses, one resumes and sends the other a new invite."),
    field("Your opponent's new invite", invite),
    h("div", { class: "actions" }, resume),
  );
}

/** @param {Stored} match */
function renderStored(match) {
  const { name, verdict, resumable, running, practice } = match;
  const [tone, sign] = BADGES[verdict.verdict] ?? ["warn", "⚠"];
  const path = `matches/${encodeURIComponent(name)}`;
  const replay = async () => go("replay", await request("POST", `${path}/replay`));
  const hasBegun = verdict.names.length === 2;
  const canResume = resumable && !running;
  return renderRow(
    headline(match),
    h("span", { class: ["badge", tone], title: verdict.reason }, `${sign} ${verdict.verdict}`),
    verdict.game,
    [practice && "practice", running && "open in another program", when(match.updated_ms)],
    [
      canResume && button("Resume", () => sitDown("resume", { name }), "primary small"),
      hasBegun && button("Replay", replay, "small"),
      hasBegun && !resumable && button("Rematch", () => sitDown("rematch", { name }), "small"),
      canResume &&
        hasBegun &&
        !practice &&
        button("New invite…", () => openFreshInvite(name), "quiet small"),
      h("a", { class: "button quiet small", href: `api/${path}/log`, download: true }, "Save log"),
    ],
  );
}

/**
 * A list that keeps itself up to date until `leaving` is aborted.
 * @param {AbortSignal} leaving
 */
export function renderMatches(leaving) {
  const list = h("ul", { class: "plain-list match-list", "aria-label": "Matches" });
  let limit = PAGE;
  let listed = "";

  /** @param {Open} open */
  function renderOpen({ id, game, title, state }) {
    const close = () => closeMatch(id).then(refresh);
    return renderRow(
      title,
      h("span", { class: "badge warn" }, "● open"),
      game,
      [state],
      [
        h("a", { class: "button primary small", href: link("match", id) }, "Return"),
        button("Close", close, "quiet small", {
          title: "Disconnect. A match can be resumed later.",
        }),
      ],
    );
  }

  /**
   * @param {Open[]} open
   * @param {Stored[]} all
   */
  function show(open, all) {
    const stored = all.filter(({ name }) => !open.some((match) => match.name === name));
    function showMore() {
      limit += PAGE;
      show(open, all);
    }
    const empty = "Your matches will be listed here, each with its verdict.";
    fill(
      list,
      open.map(renderOpen),
      stored.slice(0, limit).map(renderStored),
      stored.length > limit && h("li", {}, button("Show more", showMore, "quiet")),
      open.length + stored.length === 0 && h("li", { class: "muted match-none" }, empty),
    );
  }

  /** Listing the stored matches verifies them, so it is repeated only when the open ones change. */
  async function refresh() {
    try {
      const open = await get("sittings", leaving);
      if (listed === JSON.stringify(open)) return;
      listed = JSON.stringify(open);
      show(open, await get("matches", leaving));
    } catch (error) {
      listed = "";
      fill(list, h("li", { class: "notice bad" }, causeOf(error)));
    }
  }

  refresh();
  const timer = setInterval(refresh, REFRESH_MS);
  leaving.addEventListener("abort", () => clearInterval(timer));
  if (leaving.aborted) clearInterval(timer);
  return h("aside", { class: "panel lobby-matches" }, h("h2", {}, "Matches"), list);
}
