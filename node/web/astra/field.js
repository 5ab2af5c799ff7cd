// The battlefield: two staging areas, and the three combat zones between them.
import { capitalised } from "../card/card.js";
import { icon } from "../card/icons.js";
import { infoOf, piece, row, sideOf } from "../match/board/piece.js";
import { withinSentence } from "../match/names.js";
import { h } from "../shell/dom.js";

/** @import { Viewer } from "../match/board/types.js" */
/** @import { Seat } from "../shell/types.js" */
/** @import { Thing, View, Zone } from "./types.js" */

/**
 * @param {Viewer} viewer
 * @param {Thing} thing
 */
function renderThing(viewer, thing) {
  const { key, face, exhausted, face_down: faceDown, keywords, notes, counters } = thing;
  const printed = infoOf(viewer.catalog, face)?.text ?? "";
  const granted = keywords.filter((keyword) => !printed.includes(keyword));
  const changes = [...granted.map((keyword) => `Has ${keyword}.`), ...notes];
  const provokes = keywords.includes("Provoke");
  return piece(viewer, {
    key,
    face,
    tile: true,
    twin: thing.twin,
    now: thing.current ?? {},
    lost: { health: thing.damage },
    look: [exhausted && "spent", faceDown && face !== null && "veiled"],
    tags: [
      exhausted && { icon: "resting", says: "Exhausted" },
      faceDown && face !== null && { icon: "hidden", says: "It lies face down." },
      provokes && { icon: "shield", says: "Provoke" },
      thing.silenced && { text: "∅", says: "It has lost its abilities." },
      changes.length > 0 && { icon: "note", says: "" },
      ...counters.map(({ name, count }) => ({
        text: count,
        says: `${capitalised(name)} counters: ${count}`,
      })),
    ],
    notes: [
      ...changes,
      ...thing.equipment.map((item) => {
        const info = infoOf(viewer.catalog, item.face);
        return `Carries ${info?.name}. ${info?.text ?? ""}`.trim();
      }),
    ],
  });
}

/**
 * A unit with its equipment.
 * @param {Viewer} viewer
 * @param {Thing} unit
 */
function renderUnit(viewer, unit) {
  const items = unit.equipment.map(({ key, face, notes, twin }) =>
    piece(viewer, { key, face, notes, twin, tile: true }),
  );
  return h(
    "div",
    { class: ["astra-unit", sideOf(viewer, unit.controller)] },
    renderThing(viewer, unit),
    items.length > 0 && h("div", { class: "equipment" }, items),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Zone} zone
 * @param {Seat[]} seats
 */
function renderZone(
  viewer,
  { key, name, territories, occupant, attacker, in_combat: inCombat, notes },
  seats,
) {
  const lands = seats.map((seat) => {
    const territory = territories[seat];
    const content = territory
      ? renderThing(viewer, territory)
      : h("span", { class: "vacancy" }, icon("base"));
    return h("div", { class: ["territory", sideOf(viewer, seat)] }, content);
  });
  const named = (/** @type {number} */ seat) => withinSentence(viewer.names[seat]);
  const holder = occupant ? `Held by ${named(occupant.controller)}` : capitalised(name);
  const units = [occupant, attacker].filter((unit) => unit !== null);
  return h(
    "div",
    {
      class: ["zone", occupant && sideOf(viewer, occupant.controller), inCombat && "in-combat"],
      role: "group",
      "aria-label": name,
      "data-key": key,
    },
    h("div", { class: "territories" }, lands),
    h(
      "div",
      { class: ["zone-units", units.length > 1 && "clash"] },
      units.length ? units.map((unit) => renderUnit(viewer, unit)) : icon("influence"),
    ),
    h("p", { class: "zone-name" }, attacker ? `Attacked by ${named(attacker.controller)}` : holder),
    notes.length > 0 && h("p", { class: "zone-notes", title: notes.join("\n") }, notes.join(" ")),
  );
}

/**
 * @param {Viewer} viewer
 * @param {View} view
 */
export function renderField(viewer, { players, zones }) {
  /** @type {Seat[]} */
  const seats = [viewer.near === 0 ? 1 : 0, viewer.near];
  const [far, near] = seats.map((seat) => {
    const units = players[seat].staging.map((unit) => renderUnit(viewer, unit));
    return h(
      "div",
      { class: ["staging", sideOf(viewer, seat)], "data-key": seat === viewer.near && "staging" },
      row("staged", `${viewer.names[seat]}: staging area`, units),
    );
  });
  return [
    far,
    h(
      "div",
      { class: "zones" },
      zones.map((zone) => renderZone(viewer, zone, seats)),
    ),
    near,
  ];
}
