// The board of Legions of Will.
import { icon } from "../card/icons.js";
import { sideOf } from "../match/board/piece.js";
import { gauge, pile, plate } from "../match/board/rail.js";
import { secretly } from "../match/play/moves.js";
import { h } from "../shell/dom.js";
import { renderBase } from "./bases.js";

/** @import { Arrow, Layout, Viewer } from "../match/board/types.js" */
/** @import { Seat } from "../shell/types.js" */
/** @import { Attack, Player, View } from "./types.js" */

const FULL_RESERVE = 20;

/** @type {Record<string, string>} */
const HINTS = {
  play: "Choose a base for it.",
  move: "Choose a base to move it to.",
  attack: "Choose a base to attack.",
  block: "Choose an attacker to block.",
};

/**
 * @param {Viewer} viewer
 * @param {Seat} seat
 * @param {Player} player
 */
function renderRail(viewer, seat, { bases, reserve, production, deck, graveyard }) {
  const standing = bases.filter((base) => base.face_up).length;
  const towers = bases.map((base) =>
    h("span", { class: base.face_up && "standing" }, icon("base")),
  );
  return [
    plate(
      viewer,
      seat,
      null,
      gauge("resource", reserve, FULL_RESERVE, production),
      h("small", {}, `+${production} each turn`),
    ),
    h(
      "p",
      { class: "towers" },
      towers,
      h("small", {}, `${standing} of ${bases.length} bases standing`),
    ),
    h(
      "div",
      { class: "piles" },
      pile(viewer, seat, "Deck", [], deck),
      pile(viewer, seat, "Graveyard", graveyard),
    ),
  ];
}

/**
 * @param {Attack} attack
 * @returns {Arrow[]}
 */
function battleArrows({ unit, base, status, blocked, blockers }) {
  if (status === "faltered" || status === "finished") return [];
  if (blocked || blockers.length)
    return blockers.map((from) => ({ from, to: unit, kind: "block" }));
  return [{ from: unit, to: base, kind: "attack" }];
}

/**
 * @param {Viewer} viewer
 * @param {View} view
 */
function renderField(viewer, { players, attacks }) {
  /** @type {Seat[]} */
  const seats = [viewer.near === 0 ? 1 : 0, viewer.near];
  return seats.map((seat) =>
    h(
      "div",
      {
        class: ["realm", sideOf(viewer, seat)],
        role: "group",
        "aria-label": `${viewer.names[seat]}: bases`,
      },
      players[seat].bases.map((base) => renderBase(viewer, base, attacks)),
    ),
  );
}

/** @type {Layout} */
export const legions = {
  stackName: "Chain",
  phases: [
    ["begin", "Begin"],
    ["main-1", "Main 1"],
    ["battle", "Battle"],
    ["main-2", "Main 2"],
    ["end", "End"],
  ],
  help: [
    "Put a unit, an upgrade or a trap on one of your bases that has a free place. Click a face-down base to activate it.",
    "A trap shows what it costs to activate; setting any trap costs 2.",
    "In battle, move each attacker onto an enemy base, and each blocker onto an attacker.",
    "A unit shows its will, then its power. It attacks if its die reaches its will.",
    "A base shows its defense, capacity and production. Whoever has no base standing loses.",
  ],

  /** @param {View} view */
  scene: (view, viewer) => ({
    rail: (seat) => renderRail(viewer, seat, view.players[seat]),
    hand: (seat) => view.players[seat].hand,
    field: renderField(viewer, view),
    stack: view.chain.map(({ kind, seat, card, text, targets }) => ({
      seat,
      card,
      holdsCard: kind === "play" || kind === "trap",
      text,
      targets: kind === "attack" || kind === "block" ? [] : targets,
    })),
    arrows: view.attacks.flatMap(battleArrows),
  }),

  leftUndone: (choices) =>
    choices.some(({ verb }) => verb === "battle") ? ["You can still go to battle."] : [],

  gestures({ verb, subject }, { hand }) {
    if (verb !== "set-trap") return [{ hint: HINTS[verb], aims: true }];
    const traps = hand.filter(({ info }) => info.type === "trap");
    return secretly(traps, "set-trap", {
      to: subject?.key,
      hint: "Choose a base to set it on, face down.",
    });
  },
};
