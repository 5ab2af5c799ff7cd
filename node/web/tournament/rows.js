// The rows of each of a tournament's sheets.

import { h } from "../shell/dom.js";
import { counted } from "../shell/words.js";
import { listButton, nameOf, renderPerson, sentence } from "./parts.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Matches, Results, Round, Table, View } from "./types.js" */

/**
 * @typedef {object} Shown
 * @property {View} view
 * @property {number | null} [you]
 * @property {Results} [results]
 * @property {(round: number, table: Table) => Child} atTable What can be done with a table.
 * @property {(player: number) => Child} [withPlayer]
 */

/**
 * `words` are what a search finds it by. Only the rows of one page are drawn.
 * @typedef {{ key: string | number, words: string, isYours?: boolean, cells: () => Child[] }} Row
 */

/** @typedef {{ headings: string[], rows: Row[], empty: string, note?: string }} Sheet */

const RECORD = "W–D–L";
const TIE_BREAKS =
  "A win is 3 points and a draw 1. Ties go by opponents’ match-win rate (OMW), game-win rate " +
  "(GW), opponents’ game-win rate (OGW), and then the seeding.";
const AS_PLAYED = "Only matches that were scored as they were played count here.";

/** @param {Matches} matches */
const record = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/**
 * @param {Shown} shown
 * @param {number} player
 */
export const person = ({ view, you }, player) =>
  renderPerson(view.entrants[player], player === you);

/**
 * @param {Shown} shown
 * @param {number[]} players
 */
function about({ view, you }, players) {
  const words = players.map((player) => nameOf(view.entrants[player])).join(" ");
  return { words, isYours: players.some((player) => player === you) };
}

/**
 * @param {Shown} shown
 * @param {Table} table
 * @param {boolean} isBracket A bracket gives no points.
 */
export function renderSeats(shown, { players, points, games }, isBracket) {
  return players.map((player, seat) => {
    const hasWon = points && points[seat] === 3;
    const parts = [
      points && !isBracket && counted(points[seat], "point"),
      games && counted(games[2 * seat], "game"),
    ];
    const score = points && h("small", {}, parts.filter(Boolean).join(" · "));
    return h("p", { class: ["seat", hasWon && "won"] }, person(shown, player), score);
  });
}

/**
 * @param {Shown} shown
 * @param {Round} [round]
 * @returns {Sheet}
 */
export function pairings(shown, round) {
  const unscored = shown.view.stage === "ended" ? "No result" : "Being played";
  const tables = round?.tables.map((table) => ({
    key: `table ${table.table}`,
    ...about(shown, table.players),
    cells: () => [
      table.table,
      [
        ...renderSeats(shown, table, Boolean(round.slots)),
        h("small", { class: "muted" }, table.how ? sentence(table.how) : unscored, " "),
        table.is_on_word && h("small", { class: "on-word-mark" }, "On the organiser’s word."),
      ],
      shown.atTable(round.round, table),
    ],
  }));
  const byes = round?.byes.map((player) => ({
    key: `bye ${player}`,
    ...about(shown, [player]),
    cells: () => ["Bye", person(shown, player), ""],
  }));
  const rows = [...(tables ?? []), ...(byes ?? [])];
  return {
    headings: ["Table", "Host, then guest", ""],
    rows: rows.sort((a, b) => Number(b.isYours) - Number(a.isYours)),
    empty: "No round has been paired.",
  };
}

/**
 * @param {Shown} shown
 * @returns {Sheet}
 */
export function standings(shown) {
  const rows = shown.view.standings.map((row) => ({
    key: row.player,
    ...about(shown, [row.player]),
    cells: () => [
      row.rank,
      [person(shown, row.player), row.has_dropped && h("small", { class: "muted" }, " dropped")],
      h("b", {}, row.points),
      record(row),
      ...row.rates.map((rate, place) =>
        h("span", { title: row.tie_breaks[place] }, (100 * rate).toFixed(1)),
      ),
    ],
  }));
  const headings = ["#", "Player", "Points", RECORD, "OMW", "GW", "OGW"];
  return { headings, rows, empty: "There are no standings.", note: TIE_BREAKS };
}

/**
 * @param {Shown} shown
 * @returns {Sheet}
 */
export function players(shown) {
  const { entrants, stage } = shown.view;
  const rows = entrants.map((entrant, player) => {
    const { dropped, has_checked_in, list } = entrant;
    const missing = stage !== "entries" && !has_checked_in && "Not checked in";
    const remark = dropped === null ? missing : `Out: ${dropped}`;
    const cells = () => [
      player + 1,
      [person(shown, player), remark && h("p", { class: "muted" }, remark)],
      [list && listButton(entrant, list), shown.withPlayer?.(player)].flat(2),
    ];
    return { key: player, ...about(shown, [player]), cells };
  });
  return { headings: ["#", "Player", ""], rows, empty: "Nobody has entered." };
}

/**
 * @param {Shown} shown
 * @returns {Sheet}
 */
export function decks({ view, results }) {
  const byKey = new Map(view.entrants.map((entrant) => [entrant.key, entrant]));
  const rows = (results?.decks ?? []).map((deck, place) => {
    const owners = deck.players.flatMap((key) => byKey.get(key) ?? []);
    const others = owners.length > 1 && ` and ${counted(owners.length - 1, "other")}`;
    const cells = () => [
      place + 1,
      [renderPerson(owners[0]), others],
      record(deck),
      listButton(owners[0], deck.list),
    ];
    return { key: deck.deck, words: owners.map(nameOf).join(" ") + deck.list, cells };
  });
  const headings = ["#", "Played by", RECORD, ""];
  return { headings, rows, empty: "No deck is known.", note: AS_PLAYED };
}

/**
 * @param {Shown} shown
 * @returns {Sheet}
 */
export function cards({ results }) {
  const mostPlayed = (results?.cards ?? []).toSorted((a, b) => b.players - a.players);
  const rows = mostPlayed.map((row, place) => ({
    key: row.card,
    words: row.card,
    cells: () => [place + 1, row.card, row.players, row.copies, record(row)],
  }));
  const headings = ["#", "Card", "Players", "Copies", RECORD];
  return { headings, rows, empty: "No deck is known.", note: AS_PLAYED };
}
