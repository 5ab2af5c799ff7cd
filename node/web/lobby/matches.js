// The list of the matches that are open now and those that are stored, a page at a time.

import { get, request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, select } from "../shell/forms.js";
import { about } from "../shell/node.js";
import { causeOf, confirmed } from "../shell/overlay.js";
import { counted } from "../shell/words.js";
import { renderOpen, renderStored } from "./match-row.js";
import { openRecord, RESULTS } from "./record.js";

/** @import { Changing, Open, Stored } from "./match-row.js" */
/** @import { Tally } from "./record.js" */

/** @typedef {{ matches: Stored[], count: number, tally: Tally, dead_offers: number }} Listing */

const PAGE = 30;
const REFRESH_MS = 2000;

/**
 * Each is a query, and its label.
 * @type {[string, string][]}
 */
const KINDS = [
  ["", "All matches"],
  ["resumable=true", "To resume"],
  ["result=won", "Won"],
  ["result=lost", "Lost"],
  ["result=drawn", "Drawn"],
  ["result=undecided", "Undecided"],
  ["practice=false", "Against people"],
  ["practice=true", "Practice"],
];

/** What the list is kept to. It outlasts the screen, so that a replay leads back to its page. */
const view = {
  kind: "",
  game: "",
  /** @type {Map<string, { value: string, label: string }>} The deck or opponent, by field. */
  chosen: new Map(),
  offset: 0,
};

function query() {
  const fields = new URLSearchParams(view.kind);
  if (view.game) fields.set("game", view.game);
  view.chosen.forEach(({ value }, field) => fields.set(field, value));
  return String(fields);
}

/** @param {(change: Partial<typeof view>) => void} look */
function renderFilters(look) {
  /** @type {[string, string][]} */
  const games = about.sets.filter((set) => !set.custom).map((set) => [set.game, set.title]);
  const kind = select(KINDS, view.kind, (kind) => look({ kind }));
  const game = select([["", "Any game"], ...games], view.game, (game) => look({ game }));
  kind.ariaLabel = "Which matches";
  game.ariaLabel = "Of which game";
  return h("div", { class: "match-filters" }, kind, game);
}

/**
 * @param {Listing} listing
 * @param {(change: Partial<typeof view>) => void} look
 */
function renderSummary({ tally }, look) {
  const chips = [...view.chosen].map(([field, { label }]) => {
    const chosen = new Map([...view.chosen].filter(([other]) => other !== field));
    const props = { "aria-label": `Stop showing only ${label}` };
    return button([h("bdi", {}, label), "✕"], () => look({ chosen }), "small", props);
  });
  const counts = RESULTS.filter((result) => tally[result]).map((each) => `${tally[each]} ${each}`);
  return [chips, counts.length > 0 && h("p", { class: "muted" }, counts.join(" · "))];
}

/**
 * @param {number} count
 * @param {Changing} changing
 */
function renderPruning(count, changing) {
  const offers = counted(count, "unanswered offer");
  async function prune() {
    const text = "Nobody sat down, and their invites will work no more. No match is removed.";
    if (!(await confirmed(`Remove ${offers}?`, text, "Remove"))) return;
    await changing(request("DELETE", "dead-offers"));
  }
  return button(`Remove ${offers}…`, prune, "quiet small");
}

/**
 * A list that keeps itself up to date until `leaving` is aborted.
 * @param {AbortSignal} leaving
 * @param {(open: Open[]) => void} [onRefresh]
 */
export function renderMatches(leaving, onRefresh) {
  const list = h("ul", { class: "plain-list match-list", "aria-label": "Matches" });
  const summary = h("div", { class: "match-summary" });
  const pruning = h("div", { class: "match-pruning" });
  const turn = (/** @type {number} */ by) => look({ offset: Math.max(0, view.offset + by) });
  const newer = button("‹ Newer", () => turn(-PAGE), "quiet small");
  const older = button("Older ›", () => turn(PAGE), "quiet small");
  const place = h("span", { class: "muted" });
  const pager = h("nav", { class: "match-pager", hidden: true }, newer, place, older);
  let [openListed, shown, newestAsked] = ["", "", 0];

  /** @param {Partial<typeof view>} change */
  async function look(change) {
    Object.assign(view, { offset: 0 }, change);
    await refresh();
    list.scrollTop = 0;
  }

  /** @type {Changing} */
  const changing = (work) => work.finally(refresh);

  /**
   * @param {Open[]} open
   * @param {Listing} listing
   */
  function show(open, listing) {
    const { matches, count, dead_offers } = listing;
    const stored = matches.filter(({ name }) => !open.some((match) => match.name === name));
    const empty = query()
      ? "No stored match fits."
      : "Your matches will be listed here, each with its verdict.";
    fill(
      list,
      open.map((match) => renderOpen(match, changing)),
      stored.map((match) => renderStored(match, changing)),
      open.length + stored.length === 0 && h("li", { class: "muted match-none" }, empty),
    );
    fill(summary, renderSummary(listing, look));
    fill(pruning, dead_offers > 1 && renderPruning(dead_offers, changing));
    place.textContent = `${view.offset + 1}–${view.offset + matches.length} of ${count}`;
    pager.hidden = count <= PAGE;
    newer.disabled = view.offset === 0;
    older.disabled = view.offset + PAGE >= count;
  }

  /** @param {unknown} error */
  function fail(error) {
    openListed = shown = "";
    fill(list, h("li", { class: "notice bad" }, causeOf(error)));
  }

  /** Rows are rebuilt only if something has changed, so that none goes from under a click. */
  async function refresh() {
    const asked = ++newestAsked;
    try {
      /** @type {Open[]} */
      const open = await get("sittings", leaving);
      openListed = JSON.stringify(open);
      if (asked === newestAsked) onRefresh?.(open);
      /** @type {Listing} */
      const listing = await get(`listing?offset=${view.offset}&limit=${PAGE}&${query()}`, leaving);
      if (asked !== newestAsked) return;
      if (view.offset > 0 && listing.matches.length === 0) {
        return await look({ offset: Math.max(0, Math.ceil(listing.count / PAGE) - 1) * PAGE });
      }
      const now = JSON.stringify([open, listing, query()]);
      if (now !== shown) show(open, listing);
      shown = now;
    } catch (error) {
      if (asked === newestAsked) fail(error);
    }
  }

  /** The stored matches are asked for again only when the open ones change, or the tab is back. */
  async function watchOpen() {
    if (openListed !== JSON.stringify(await get("sittings", leaving))) await refresh();
  }

  /** @type {import("./record.js").Narrow} */
  function narrow(field, value, label) {
    look({ chosen: new Map(view.chosen).set(field, { value, label }) });
  }

  fill(list, h("li", { class: "muted match-none" }, "Checking your matches…"));
  refresh();
  const timer = setInterval(() => watchOpen().catch(fail), REFRESH_MS);
  addEventListener("focus", refresh, { signal: leaving });
  leaving.addEventListener("abort", () => clearInterval(timer));
  if (leaving.aborted) clearInterval(timer);
  return h(
    "aside",
    { class: "panel lobby-matches" },
    h(
      "header",
      {},
      h("h2", {}, "Matches"),
      button("Your record", () => openRecord(narrow), "small"),
    ),
    renderFilters(look),
    summary,
    list,
    pruning,
    pager,
  );
}
