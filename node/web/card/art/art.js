// A card's picture, composed from its name and types. The same card always gets the same one.
import { svg } from "../../shell/dom.js";
import { HEADS } from "./heads.js";
import { withPicture } from "./pictures.js";
import { CRAFT, PROPS, TORSOS, WINGS } from "./props.js";
import { BUILDINGS, landscape, radiance, settlement } from "./scenery.js";
import { diceFor, lookUp, mirrored } from "./shapes.js";

/** @typedef {import("./shapes.js").Dice} Dice */
/** @typedef {[RegExp, import("./shapes.js").Shape][]} Motifs The first that matches is drawn. */

/** @type {Motifs} */
const CRAFT_MOTIFS = [
  [/drone/, CRAFT.drone],
  [/(sky|ship|wing|dread).*vehicle/, CRAFT.ship],
  [/vehicle|\bram\b|siege/, CRAFT.tank],
];
/** @type {Motifs} */
const HEAD_MOTIFS = [
  [/dragon|wyrm|drake|adder|hydra|newt/, HEADS.dragon],
  [/automaton|construct|golem|machine/, HEADS.machine],
  [/undead|experiment|wraith|ghoul|bone/, HEADS.skull],
  [/fenrir|wolf|hound/, HEADS.wolf],
  [/kitsune|fox/, HEADS.fox],
  [/nekora|\bcat\b/, HEADS.cat],
  [/leporin|\brat\b/, HEADS.hare],
  [/avian|hawk|raven\b(?!.*sylvan)|owl\b/, HEADS.bird],
  [/insect|spider|wasp|swarm|scorpion/, HEADS.insect],
  [/demon|\bimp\b/, HEADS.demon],
  [/beast|bear\b|boar/, HEADS.beast],
  [/vampire/, HEADS.vampire],
  [/sylvan|plant/, HEADS.sylvan],
  [/queen|king|lord|voice|angel/, HEADS.crowned],
  [/agent|witch|mage|seer|priest|inquisitor|assassin/, HEADS.hood],
];
const SOLDIERS = [HEADS.helm, HEADS.visor, HEADS.hood];
/** @type {[RegExp, import("./shapes.js").Shape[]][]} */
const PEOPLES = [
  [/ashborn/, [HEADS.demon, HEADS.helm, HEADS.dragon]],
  [/rimeguard/, [HEADS.helm, HEADS.wolf, HEADS.crowned]],
  [/mirefolk/, [HEADS.sylvan, HEADS.insect, HEADS.skull]],
  [/wayfarer/, [HEADS.hood, HEADS.fox, HEADS.cat, HEADS.hare]],
];
/** @type {Motifs} */
const WING_MOTIFS = [
  [/angel|avian|hawk/, WINGS.feathered],
  [/dragon\b|drake|demon/, WINGS.webbed],
];
/** @type {Motifs} */
const PROP_MOTIFS = [
  [/katana|blade|strike|blow|venge|glory|blood/, PROPS.sword],
  [/armor|suit|stand|shield|ward|wall|plat|guard/, PROPS.shield],
  [/staff/, PROPS.staff],
  [/banner|muster|uprising|rally|effort/, PROPS.banner],
  [/necklace|heirloom|charm|resus/, PROPS.amulet],
  [/augment|research|lab\b|contag|venom|poison|toxi|plague/, PROPS.flask],
  [/module|airdrop|ransack|suppl|store|cache/, PROPS.crate],
  [/caltrop|ambush|howl|snare|pit\b|jaw/, PROPS.jaws],
  [/lava|brand|rage|barrage|fire|flame|ember|exterm/, PROPS.flame],
  [/eye|mark|confess|mist|smoke|sight|watch/, PROPS.eye],
  [/\bice|frost|rime|void|snow|winter|freez/, PROPS.crystal],
  [/spore|bloom|thorn|root/, PROPS.leaf],
  [/advance|extract|rebound|swift|march|charge/, PROPS.arrows],
  [/stratagem|plan|order|lore/, PROPS.scroll],
];
/** @type {Motifs} */
const BUILDING_MOTIFS = [
  [/ruin|crypt|barrow/, BUILDINGS.ruin],
  [/tower|beacon|storm|factory|forge/, BUILDINGS.mast],
  [/wild|crown|route|grove|wood|marsh|fen\b/, BUILDINGS.tree],
  [/peak|mine|hideout|glacier/, BUILDINGS.peak],
  [/bank|sanct|labor|temple|market/, BUILDINGS.dome],
  [/fort|rally|zone|keep|bastion|citadel/, BUILDINGS.keep],
];

/**
 * @param {Dice} dice
 * @param {string} words
 */
function portrait(dice, words) {
  const tilt = `rotate(${dice.between(-7, 7)} 0 60)`;
  const craft = lookUp(CRAFT_MOTIFS, words);
  if (craft) return [mirrored(craft, tilt)];
  const head = lookUp(HEAD_MOTIFS, words) ?? dice.pick(lookUp(PEOPLES, words) ?? SOLDIERS);
  const weapon = dice.pick([PROPS.sword, PROPS.spear, PROPS.axe, PROPS.staff, PROPS.banner]);
  const wings = lookUp(WING_MOTIFS, words);
  const side = dice.pick([-1, 1]);
  const held = `translate(${side * 27} 8) rotate(${side * dice.between(2, 16)} 0 80) scale(.9)`;
  const behind = wings ? [mirrored(wings)] : /beast/.test(words) ? [] : [mirrored(weapon, held)];
  return [
    ...behind,
    mirrored(dice.pick(TORSOS), `scale(${dice.between(0.9, 1.1)} 1)`),
    mirrored(head, `${tilt} translate(0 -3) scale(${dice.between(1, 1.2)} 1.08)`),
  ];
}

/**
 * @param {Dice} dice
 * @param {string} type
 * @param {string} words
 */
function compose(dice, type, words) {
  if (type === "unit" || type === "token") return [...landscape(dice), ...portrait(dice, words)];
  if (type === "territory" || type === "base") {
    const building = lookUp(BUILDING_MOTIFS, words) ?? dice.pick(Object.values(BUILDINGS));
    return [...landscape(dice), ...settlement(dice, building)];
  }
  const usual = { trap: PROPS.jaws, upgrade: PROPS.cog }[type];
  const prop = lookUp(PROP_MOTIFS, words) ?? usual ?? dice.pick(Object.values(PROPS));
  const lean = prop === PROPS.sword || prop === PROPS.staff ? 40 : 8;
  return [...radiance(dice), mirrored(prop, `rotate(${dice.between(-lean, lean)} 0 50)`)];
}

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {import("../../shell/types.js").GameId} game
 * @param {{name: string, type: string, subtypes: string[]}} card
 */
export function renderArt(game, { name, type, subtypes }) {
  const words = [name, ...subtypes].join(" ").toLowerCase();
  const seed = `${type} ${words}`;
  let art = drawn.get(seed);
  if (!art) {
    const dice = diceFor(seed);
    const frame = { viewBox: "-60 0 120 100", preserveAspectRatio: "xMidYMid slice" };
    art = svg(
      "svg",
      { class: "art", "aria-hidden": "true", ...frame },
      ...compose(dice, type, words),
    );
    art.style.setProperty("--sky-shift", dice.between(-38, 38).toFixed());
    art.style.setProperty("--cloth-shift", dice.between(-16, 16).toFixed());
    drawn.set(seed, art);
  }
  return withPicture(/** @type {SVGElement} */ (art.cloneNode(true)), game, name);
}
