// A base, with its units, upgrades, traps and free places.
import { renderArt } from "../card/art/art.js";
import { currentStat, renderStat } from "../card/card.js";
import { icon } from "../card/icons.js";
import { infoOf, piece } from "../match/board/piece.js";
import { h } from "../shell/dom.js";
import { renderDie } from "./dice.js";

/** @import { Viewer } from "../match/board/types.js" */
/** @import { Attack, Base, Permanent } from "./types.js" */

/**
 * @param {Viewer} viewer
 * @param {Permanent} permanent
 * @param {Attack[]} attacks
 */
function renderPermanent(viewer, permanent, attacks) {
  const { key, face, power, will, counters, rested, fatigued } = permanent;
  const info = infoOf(viewer.catalog, face);
  const isTrap = info?.type === "trap";
  const secrecy = permanent.shown ? "both players have seen it" : "only its owner has seen it";
  const granted = permanent.keywords.filter((keyword) => !info?.keywords.includes(keyword));
  const attack = attacks.find(({ unit }) => unit === key);
  const card = piece(viewer, {
    key,
    face,
    tile: true,
    twin: permanent.twin,
    now: { power, will },
    lost: { power: permanent.damage },
    look: [(rested || fatigued) && "spent", isTrap && "veiled", counters.ice > 0 && "frozen"],
    tags: [
      rested && { icon: "resting", says: "Rested" },
      fatigued && { icon: "resting", says: "Fatigued" },
      isTrap && { icon: "hidden", says: `Face down: ${secrecy}.` },
      granted.length > 0 && { icon: "note", says: `Has ${granted.join(", ")}.` },
      ...Object.entries(counters).map(
        ([name, count]) =>
          count > 0 && { icon: name, text: count, says: `${count} ${name} counters` },
      ),
    ],
    notes: permanent.moved ? ["It has moved this turn."] : [],
  });
  return h("div", { class: "berth" }, card, attack && renderDie(attack));
}

/**
 * @param {Viewer} viewer
 * @param {Base} base
 */
function renderKeep(viewer, base) {
  const { key, face, face_up: isActive, defense, capacity, production, cost } = base;
  const info = infoOf(viewer.catalog, face);
  const numbers = isActive
    ? { now: { defense, capacity, production }, lost: { defense: base.damage } }
    : {};
  const stats =
    isActive && info
      ? ["defense", "capacity", "production"].map((stat) => currentStat(stat, info, numbers))
      : [renderStat("cost", cost ?? "?"), h("small", {}, "to activate")];
  const body = h(
    "div",
    { class: "keep family-base" },
    info ? renderArt("legions", info) : icon("base"),
    h("div", {}, h("b", {}, info?.name ?? "Face-down base"), h("p", {}, stats)),
  );
  const notes = [
    isActive ? `Room for ${base.free} more.` : `Face down: ${cost ?? "?"} resource activates it.`,
  ];
  if (base.falling) notes.push("It is about to fall.");
  const look = [!isActive && "dormant", base.falling && "falling"];
  return piece(viewer, { key, face, look, notes, ...numbers }, body);
}

/**
 * @param {Viewer} viewer
 * @param {Base} base
 * @param {Attack[]} attacks
 */
export function renderBase(viewer, base, attacks) {
  const held = [...base.units, ...base.upgrades, ...base.traps];
  const free = Array.from({ length: base.free }, () =>
    h("div", { class: "berth" }, h("span", { class: "vacancy" })),
  );
  const places = held.length + free.length;
  const rows = Math.max(1, Math.ceil(Math.sqrt(places / 2)));
  const columns = Math.max(2, Math.ceil(places / rows));
  const style = { "--places": Math.max(1, places), "--rows": rows, "--columns": columns };
  return h(
    "div",
    { class: ["base", base.face_up && "standing"], "data-area": base.key, style },
    renderKeep(viewer, base),
    h(
      "div",
      { class: "berths" },
      held.map((permanent) => renderPermanent(viewer, permanent, attacks)),
      free,
    ),
  );
}
