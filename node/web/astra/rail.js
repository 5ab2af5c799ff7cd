// A player's victory points, supply and piles.
import { icon } from "../card/icons.js";
import { gauge, inspect, pile, plate } from "../match/board/rail.js";
import { h } from "../shell/dom.js";

/** @import { Viewer } from "../match/board/types.js" */
/** @import { Seat } from "../shell/types.js" */
/** @import { Player, View } from "./types.js" */

/**
 * @param {Viewer} viewer
 * @param {Seat} seat
 * @param {Player} player
 * @param {boolean} isTheirMain
 */
function renderSupply({ catalog, names, near }, seat, player, isTheirMain) {
  const { supply, ready_supply: ready, floating_supply: floating, held_supply: held } = player;
  const title = `${names[seat]}: supply`;
  const look = h(
    "button",
    {
      "aria-label": `${title}, ${ready} of ${supply.length} ready. Look through it`,
      "data-state": JSON.stringify([title, supply, ready]),
      onclick: () => inspect(catalog, title, supply),
    },
    "Look",
  );
  return h(
    "div",
    {
      class: "supply",
      role: "group",
      "aria-label": title,
      "data-key": seat === near && "supply",
      "data-holds": supply.map(({ key }) => key),
      style: { "--count": supply.length },
    },
    h(
      "p",
      {},
      h("b", {}, ready + floating),
      h("span", {}, `/ ${supply.length} supply`),
      supply.some(({ face }) => face !== null) && look,
    ),
    h(
      "div",
      { class: "supply-cards" },
      supply.map((_, index) => h("i", { class: index >= ready && "spent" })),
    ),
    seat === near &&
      isTheirMain &&
      !player.supply_extended &&
      h("small", { class: "reminder" }, "Room for a card this turn"),
    floating > 0 && h("small", {}, `${floating} for this turn only`),
    held > 0 && h("small", {}, `${held} will not ready`),
  );
}

/**
 * @param {Viewer} viewer
 * @param {View} view
 * @param {Seat} seat
 */
export function renderRail(viewer, { players, zones, goal, active, phase }, seat) {
  const player = players[seat];
  const emblems = player.affinities.map((name) => {
    const family = name.toLowerCase();
    return h(
      "span",
      { class: ["emblem", `family-${family}`], role: "img", title: name },
      icon(family),
    );
  });
  const influence = zones.reduce(
    (sum, { occupant }) =>
      sum + (occupant?.controller === seat ? (occupant.current?.influence ?? 0) : 0),
    0,
  );
  return [
    plate(
      viewer,
      seat,
      emblems,
      gauge("VP", player.victory_points, goal, influence),
      h("small", {}, `${influence} influence in zones`),
    ),
    renderSupply(viewer, seat, player, active === seat && phase === "main"),
    h(
      "div",
      { class: "piles" },
      pile(viewer, seat, "Deck", player.deck_top.toReversed(), player.deck),
      pile(viewer, seat, "Graveyard", player.graveyard),
      pile(viewer, seat, "Banished", player.banish),
    ),
    player.notes.length > 0 &&
      h("p", { class: "rail-notes", title: player.notes.join("\n") }, player.notes.join(" ")),
  ];
}
