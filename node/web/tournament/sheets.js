// A tournament's sheets, one at a time, with a search and pages for a large field.

import { fill, h } from "../shell/dom.js";
import { button, segmented } from "../shell/forms.js";
import { renderBracket, roundTitle } from "./bracket.js";
import { renew } from "./parts.js";
import { cards, decks, pairings, players, standings } from "./rows.js";

/** @import { Row, Sheet, Shown } from "./rows.js" */

const PAGE = 32;
/** A field this small is taken in at a glance. */
const FEW_PLAYERS = 12;

/** @type {Record<string, typeof pairings>} */
const SHEETS = { Pairings: pairings, Standings: standings, Players: players };
/** @type {typeof SHEETS} */
const OF_RESULTS = { Decks: decks, Cards: cards };
const BY_STAGE = new Map([
  ["entries", "Players"],
  ["check-in", "Players"],
  ["playing", "Pairings"],
]);

/**
 * What the reader has chosen; with no sheet or round, the newest. It outlasts the screen, so that
 * a match or a replay leads back to it.
 */
const START = { id: "", sheet: "", round: 0, page: 0, search: "" };
const looking = { ...START };

/**
 * @param {string} noun
 * @param {(place: number) => void} goTo
 */
function createStepper(noun, goTo) {
  let [at, most] = [0, 0];
  // A disabled button would lose the focus.
  const step = (/** @type {number} */ by) => () => at + by >= 0 && at + by < most && goTo(at + by);
  const back = button("‹", step(-1), "small", { "aria-label": `Previous ${noun}` });
  const on = button("›", step(1), "small", { "aria-label": `Next ${noun}` });
  const words = h("span", { role: "status" });
  const element = h("div", { class: "sheet-steps" }, back, words, on);
  /** @type {(place: number, count: number, text: string | false) => void} */
  function show(place, count, text) {
    [at, most, element.hidden] = [place, count, !text];
    back.ariaDisabled = String(place === 0);
    on.ariaDisabled = String(place === count - 1);
    renew(words, text);
  }
  return { element, show };
}

/**
 * @param {string} title
 * @param {Sheet} sheet
 * @param {Row[]} rows
 */
function renderTable(title, { headings, note }, rows) {
  const heading = (/** @type {string} */ text) =>
    h("th", { scope: "col" }, text || h("span", { class: "visually-hidden" }, "Actions"));
  const renderRow = (/** @type {Row} */ { key, isYours, cells }) =>
    h(
      "tr",
      { "data-key": key, class: isYours && "yours" },
      cells().map((cell, place) => h("td", { class: !headings[place] && "deeds" }, cell)),
    );
  const table = h(
    "table",
    { "aria-label": title, "data-key": title },
    h("thead", {}, h("tr", {}, headings.map(heading))),
    h("tbody", {}, rows.map(renderRow)),
  );
  return [table, note && h("small", { class: "muted" }, note)];
}

export function createSheets() {
  /** @type {Shown} */
  let shown;
  const [tabs, body] = [h("div"), h("div", { class: "column" })];
  const search = h("input", {
    class: "input",
    type: "search",
    placeholder: "Search",
    "aria-label": "Search this sheet",
    oninput: () => look({ search: search.value }),
  });
  const rounds = createStepper("round", (place) =>
    look({ round: place + 1 < shown.view.rounds.length ? place + 1 : 0 }),
  );
  const pages = createStepper("page", (page) => look({ page }));
  const controls = h("div", { class: "sheet-controls" }, rounds.element, search, pages.element);

  /** @param {Partial<typeof START>} change */
  function look(change) {
    Object.assign(looking, { page: 0 }, change);
    draw();
  }

  /** Gives the name of the sheet to show. */
  function showTabs() {
    const { view, results } = shown;
    const names = Object.keys({ ...SHEETS, ...(results && OF_RESULTS) });
    if (view.top || view.structure === "elimination") names.splice(2, 0, "Bracket");
    const newest = BY_STAGE.get(view.stage) ?? "Standings";
    const chosen = names.includes(looking.sheet) ? looking.sheet : newest;
    /** @type {[string, string][]} */
    const options = names.map((name) => [name, name]);
    const choose = (/** @type {string} */ sheet) => look({ sheet });
    if (!tabs.hasChildNodes()) fill(tabs, segmented("Sheet", options, chosen, choose));
    tabs.querySelectorAll("input")[names.indexOf(chosen)].checked = true;
    return chosen;
  }

  function draw() {
    const [{ view }, name] = [shown, showTabs()];
    const round = view.rounds.at(looking.round - 1);
    const title = name === "Pairings" && round && roundTitle(round);
    rounds.show((round?.round ?? 0) - 1, view.rounds.length, title || false);
    controls.hidden = name === "Bracket";
    if (name === "Bracket") return renew(body, renderBracket(shown));

    const sheet = { ...SHEETS, ...OF_RESULTS }[name](shown, round);
    search.hidden = view.entrants.length <= FEW_PLAYERS && name !== "Cards";
    const wanted = search.hidden ? "" : looking.search.trim().toLowerCase();
    const found = sheet.rows.filter(({ words }) => words.toLowerCase().includes(wanted));
    const count = Math.ceil(found.length / PAGE);
    const page = Math.max(0, Math.min(looking.page, count - 1));
    pages.show(page, count, count > 1 && `Page ${page + 1} of ${count}`);
    const rows = found.slice(page * PAGE, (page + 1) * PAGE);
    const yours = found.filter((row) => row.isYours && !rows.includes(row));
    const none = h("p", { class: "muted" }, wanted ? "Nothing here fits." : sheet.empty);
    renew(body, rows.length > 0 ? renderTable(name, sheet, [...yours, ...rows]) : none);
  }

  return {
    element: h("section", { class: "panel sheets", "aria-label": "Sheets" }, tabs, controls, body),
    /** @param {Shown} latest */
    update(latest) {
      if (looking.id !== latest.view.id) Object.assign(looking, START, { id: latest.view.id });
      if (!shown) search.value = looking.search;
      shown = latest;
      draw();
    },
  };
}
