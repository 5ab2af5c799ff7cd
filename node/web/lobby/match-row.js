// One row of the lobby's list: a match that is open now, or one that is stored.

import { isVouched, manner, statedWinner } from "../match/result.js";
import { witnessOf } from "../match/witness.js";
import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { saveButton } from "../shell/files.js";
import { button, field } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { confirmed, openDialog } from "../shell/overlay.js";
import { go, link } from "../shell/router.js";
import { CLOCK_RUNS_ON, confirmLeaving } from "../shell/witness.js";
import { keyStart, when, withBotLevel } from "../shell/words.js";
import { closeMatch } from "./open-match.js";
import { playedDeckTitle } from "./record.js";
import { UNANSWERED_ACCEPTANCE } from "./setback.js";
import { sitDown } from "./start.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { GameId, Seat } from "../shell/types.js" */
/** @import { Verdict } from "../match/types.js" */
/** @import { Opponent, PlayedDeck, Result } from "./record.js" */

/**
 * @typedef {object} Open
 * @property {number} id
 * @property {string | null} name
 * @property {GameId | null} game
 * @property {string} title
 * @property {string} state
 * @property {boolean} is_timed Whether the player can lose it on time.
 */

/**
 * @typedef {object} Stored
 * @property {string} name
 * @property {Seat | null} you
 * @property {number} updated_ms
 * @property {boolean} running
 * @property {boolean} resumable
 * @property {string | null} obstacle Why it cannot be resumed, although it is not over.
 * @property {boolean} needs_invite
 * @property {boolean} practice
 * @property {Opponent | null} opponent
 * @property {PlayedDeck | null} deck
 * @property {Result | null} result
 * @property {"offer" | "acceptance" | null} dead_invite
 * @property {Verdict} verdict
 */

/** @typedef {(work: Promise<unknown>) => Promise<unknown>} Changing Renews the list after `work`. */

/** @type {Record<string, [tone: string, sign: string]>} */
const BADGES = {
  verified: ["good", "✓"],
  cheated: ["bad", "✕"],
  damaged: ["bad", "✕"],
  unfinished: ["", "…"],
  vouched: ["", "✓"],
};

/** @type {Record<Result, string>} */
const HEADLINES = { won: "Won against", lost: "Lost to", drawn: "Drew with", undecided: "Against" };

/** What a verdict's reason calls the seats. */
const ROLES = ["the host", "the guest"];

const LOST_ROUTE =
  "The way to your opponent is forgotten. Take their new invite, or resume and send them the " +
  "one in the match's menu.";

const REMOVALS = {
  offer: "Nobody accepted this offer. Once it is removed, its invite works no more.",
  acceptance: `${UNANSWERED_ACCEPTANCE} To try them again, press Resume instead.`,
};

/**
 * @param {Child} title
 * @param {Child} badge
 * @param {GameId | null} game
 * @param {(string | false | null)[]} facts
 * @param {Child} actions
 * @param {string | false} [remark]
 */
function renderRow(title, badge, game, facts, actions, remark) {
  const set = about.sets.find((set) => set.game === game);
  return h(
    "li",
    { class: "match-row" },
    h("header", {}, h("strong", {}, title), badge),
    h("p", { class: "muted" }, [set?.title, ...facts].filter(Boolean).join(" · ")),
    remark && h("p", { class: "match-obstacle" }, remark),
    h("div", { class: "match-row-actions" }, actions),
  );
}

/** @param {Stored} match */
export function storedTitle({
  opponent,
  practice,
  result,
  dead_invite,
  verdict: { names, verdict },
}) {
  if (names.length < 2) return verdict === "unfinished" ? "Nobody has joined" : "Unreadable log";
  if (!opponent || !result) return names.join(" against ");
  const start = dead_invite ? "No answer from" : HEADLINES[result];
  const name = practice ? withBotLevel(opponent.name) : opponent.name;
  return [start, " ", h("bdi", { title: name }, name || "someone")];
}

/** @param {Open} open */
export function openTitle({ title }) {
  return /^Against \S+ bot$/.test(title) ? withBotLevel(title) : title;
}

/**
 * What a match's badge does not say.
 * @param {Stored} match
 */
function whatStands({ you, opponent, resumable, verdict: report }) {
  if (you === null || !opponent) return false;
  const { verdict, reason, witness } = report;
  const winner = statedWinner(report);
  const result =
    winner === null ? "Drawn" : `You ${winner === you ? "won" : "lost"}${manner(report)}`;
  if (isVouched(report))
    return `${result}, as the ${witnessOf(report)} vouches. It counts once the audit is published.`;
  if (verdict === "verified")
    return report.rests_on_witness && `${result}, on the ${witnessOf(report)}’s word.`;
  if (witness && resumable && verdict === "unfinished") return CLOCK_RUNS_ON;
  const them = opponent.name || "your opponent";
  const [ours, theirs] = you === 0 ? ROLES : ROLES.toReversed();
  if (reason.includes(`${ours} claims a timeout`)) return "You claimed a timeout, which is no win.";
  if (reason.includes(`${theirs} claims a timeout`)) return `A timeout is claimed by ${them}.`;
  if (verdict !== "unaudited" && verdict !== "unsigned") return false;
  const ending = reason.startsWith(`${theirs} won by resignation`) ? "You resigned" : "It is over";
  return `${ending}, but ${them} has not signed the result.`;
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
    h("p", {}, "If you cannot find each other, one resumes and sends the other a new invite."),
    field("Your opponent's new invite", invite),
    h("div", { class: "actions" }, resume),
  );
}

/**
 * A tournament publishes its audits itself, at its end.
 * @param {Stored} match
 */
function awaitsOwnAudit({ you, running, verdict: report }) {
  if (you === null || running || report.verdict !== "unaudited") return false;
  const isPrivate = report.terms?.private_audit && !report.terms.tournament;
  return Boolean(isPrivate) && !report.decks[you] && (statedWinner(report) ?? you) === you;
}

/**
 * @param {Stored} match
 * @param {Changing} changing
 */
export function renderStored(match, changing) {
  const { name, verdict, resumable, running, practice, deck, obstacle, dead_invite } = match;
  const word = isVouched(verdict) ? "vouched" : verdict.verdict;
  const [tone, sign] = BADGES[word] ?? ["warn", "⚠"];
  const path = `matches/${encodeURIComponent(name)}`;
  const replay = async () => go("replay", await request("POST", `${path}/replay`));
  const hasBegun = verdict.names.length === 2 && !dead_invite;
  const canResume = resumable && !running;

  /** @param {keyof REMOVALS} kind */
  async function remove(kind) {
    if (!(await confirmed(`Remove this ${kind}?`, REMOVALS[kind], "Remove"))) return;
    await changing(request("DELETE", path));
  }

  async function publish() {
    const text = "Whoever gets your log can then check the result, and see your whole deck.";
    if (await confirmed("Publish your deck?", text, "Publish"))
      await changing(request("POST", `${path}/publish`));
  }

  return renderRow(
    storedTitle(match),
    h("span", { class: ["badge", tone], title: verdict.reason }, `${sign} ${word}`),
    verdict.game,
    [
      deck && playedDeckTitle(deck),
      practice ? "practice" : match.opponent && `key ${keyStart(match.opponent)}`,
      verdict.witness && `${witnessOf(verdict)} ${keyStart({ key: verdict.witness })}`,
      // Its direction must not spill over the other facts.
      verdict.terms?.label ? `“\u2068${verdict.terms.label}\u2069”` : null,
      running && "open in another program",
      when(match.updated_ms),
    ],
    [
      canResume && button("Resume", () => sitDown("resume", { name }), "primary small"),
      awaitsOwnAudit(match) && button("Publish…", publish, "small"),
      hasBegun && button("Replay", replay, "small"),
      hasBegun &&
        !resumable &&
        match.you !== null &&
        !verdict.terms?.tournament &&
        button(
          practice ? "Rematch" : "Host a rematch",
          () => sitDown("rematch", { name }),
          "small",
        ),
      canResume &&
        match.opponent &&
        !practice &&
        button("New invite…", () => openFreshInvite(name), "quiet small"),
      dead_invite
        ? button("Remove…", () => remove(dead_invite), "quiet small")
        : saveButton("Save log", `${path}/log`, "quiet small"),
    ],
    obstacle
      ? `Cannot be resumed: ${obstacle}.`
      : (canResume && match.needs_invite && LOST_ROUTE) || whatStands(match),
  );
}

/**
 * @param {Open} open
 * @param {Changing} changing
 */
export function renderOpen(open, changing) {
  const { id, game, state, is_timed } = open;
  async function close() {
    if (!is_timed || (await confirmLeaving("Close the match"))) await changing(closeMatch(id));
  }
  return renderRow(
    openTitle(open),
    h("span", { class: "badge warn" }, "● open"),
    game,
    [state],
    [
      h("a", { class: "button primary small", href: link("match", id) }, "Return"),
      button("Close", close, "quiet small", {
        title: "Disconnect. A match can be resumed later.",
      }),
    ],
    is_timed && CLOCK_RUNS_ON,
  );
}
