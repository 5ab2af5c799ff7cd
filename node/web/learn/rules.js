// Each game's rules on one screen.
import { h } from "../shell/dom.js";
import { openDialog } from "../shell/overlay.js";

/** @import { GameId } from "../shell/types.js" */

/** @type {Record<GameId, [topic: string, rule: string][]>} */
const RULES = {
  astra: [
    [
      "Goal",
      "As your turn ends, each unit of yours in a zone scores its influence. You win if you then have 20 victory points (VP).",
    ],
    [
      "A turn",
      "Your cards ready and you draw one. Play and attack in any order, then score. Damage heals as every turn ends.",
    ],
    [
      "Supply",
      "Once a turn, put any card from your hand into your supply and draw another. Each supply card pays 1, and is back on your next turn.",
    ],
    [
      "Cards",
      "A unit arrives exhausted in your staging area, where items can equip it. A tactic acts once. A territory lies in a zone.",
    ],
    [
      "Numbers",
      "Cost is at the top. Along the foot: attack (orange), influence (blue) and health (red).",
    ],
    [
      "Attacking",
      "A ready unit in staging attacks a zone, and takes an empty one. Instead, a ready unit in a zone may retreat, exhausted.",
    ],
    [
      "Fighting",
      "Attacker and defender strike together, but an exhausted unit deals nothing. Damage equal to health destroys. If both live, the attacker goes back.",
    ],
    [
      "Counters",
      "When attacked, you may spend leftover supply on a Counter. You take turns answering until one passes; the last played acts first.",
    ],
    [
      "Face down",
      "Setting a territory face down is free. On a later turn, pay its cost to flip it, even as a counter.",
    ],
  ],
  legions: [
    [
      "Goal",
      "Leave your opponent with no base standing. Each of you starts with one of three, and can pay to activate the others, or a fallen one.",
    ],
    [
      "A turn",
      "Your units reset and your bases produce resource, which keeps, up to 20. Play cards, battle once if you like, then play more.",
    ],
    [
      "Cards",
      "Your hand refills to two at once. Units, upgrades and traps each fill a place at a base. An action acts once.",
    ],
    [
      "Numbers",
      "Cost is at the top. A unit has will (purple), then power (red); a base has defense (grey), places (gold), then production (teal).",
    ],
    [
      "Attacking",
      "Send units at enemy bases, except on the game’s first turn. Each must roll at least its will on a d12; if it does, it attacks and is rested.",
    ],
    [
      "Blocking",
      "Unrested units block at their own base, and a blocked attacker does not hurt it. Power is both a unit’s damage and what destroys it.",
    ],
    [
      "Bases",
      "A base falls, with all that it holds, once one turn’s damage reaches its defense. A unit that moves between bases cannot attack that turn.",
    ],
    [
      "Responding",
      "Almost anything can be answered with an action. Answers pile up on the chain, and the last played acts first.",
    ],
    [
      "Traps",
      "Set one face down for 2. Pay its own cost to activate it when its base meets the danger that it names.",
    ],
  ],
};

/**
 * @param {GameId} game
 * @param {string} title
 */
export function openRules(game, title) {
  const rules = RULES[game].map(([topic, rule]) => h("p", {}, h("b", {}, `${topic}. `), rule));
  openDialog(`Rules of ${title}`, h("div", { class: "rules-summary", tabindex: 0 }, rules));
}
