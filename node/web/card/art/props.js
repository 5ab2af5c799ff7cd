// Things that are held, worn or used, drawn upright about y = 50.
import { disc, halfDisc } from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */

/** @type {Shape} */
const POLE = [["dark", "M0 26h1.4v72h-1.4Z"]];

/** @satisfies {Record<string, Shape>} */
export const PROPS = {
  sword: [
    ["pale", "M0 8 4.5 18 3.5 66 0 66Z"],
    ["glow", "M0 22 .9 26 .9 62 0 62Z"],
    ["dark", "M0 68h2v16h-2Z"],
    ["trim", `M0 64 9 65 14 60 11 70 0 71Z${halfDisc(86, 3.2)}`],
  ],
  spear: [...POLE, ["pale", "M0 8 5.5 25 0 34Z"], ["trim", "M0 33 8 29 2 39 0 39Z"]],
  axe: [
    ...POLE,
    ["metal", "M0 28 7 26 11 16Q22 32 11 48L7 38 0 36Z"],
    ["trim", "M0 15 2.5 26 2.5 40 0 42Z"],
  ],
  staff: [...POLE, ["trim", "M0 38Q15 28 6 12 10 27 0 32Z"], ["glow", halfDisc(22, 5)]],
  banner: [
    ["dark", "M0 14h1.4v84h-1.4Z"],
    ["cloth", "M0 22h15v44l-15-9Z"],
    ["trim", "M0 8 3 16 1 19 18 19 18 22.5 0 22.5ZM0 29 8 39 0 50Z"],
  ],
  shield: [
    ["trim", "M0 16Q12 25 26 24 28 68 0 86Z"],
    ["metal", "M0 21Q11 28 22 28 23 65 0 81Z"],
    ["cloth", "M0 42 21 32 20 45 0 56Z"],
    ["glow", "M0 38 6 50 0 64Z"],
  ],
  amulet: [
    ["trim", "M24 6Q22 34 0 42V39Q19 32 22 6ZM0 36 15 46 19 60 0 86Z"],
    ["dark", "M0 42 11 49 14 60 0 79Z"],
    ["glow", "M0 47 9 59 0 73Z"],
  ],
  flask: [
    ["pale", "M0 22h8v4h-2v16Q24 52 22 68 19 84 0 84Z"],
    ["cloth", "M0 56h17Q24 80 0 81Z"],
    ["glow", `${disc(7, 67, 3)}${disc(3, 47, 1.8)}${disc(11, 61, 1.5)}`],
    ["trim", "M0 14h5v8h-5Z"],
  ],
  crate: [
    ["metal", "M0 44 27 32 27 66 0 82Z"],
    ["pale", "M0 22 27 32 0 44Z"],
    ["trim", "M12 38.5 17 36.5 17 72 12 75Z"],
    ["glow", "M0 54 6 51 6 60 0 63Z"],
  ],
  jaws: [
    ["dark", "M0 28Q30 28 32 54 30 78 0 78Z"],
    ["pale", "M0 28 4 45 8 29 13 46 17 32 21 49 27 39ZM0 78 4 62 8 77 13 61 17 74 21 58 27 68Z"],
    ["metal", "M0 21Q36 22 37 54 36 84 0 85V77Q29 76 30 54 29 29 0 29Z"],
    ["glow", halfDisc(53.5, 4)],
  ],
  flame: [
    ["cloth", "M0 10Q4 30 13 37L17 26Q34 56 20 74 12 84 0 84Z"],
    ["trim", "M0 30Q4 46 10 51L14 45Q22 76 0 81Z"],
    ["glow", "M0 50Q17 74 0 79Z"],
  ],
  eye: [
    ["trim", "M0 14 3 30 0 30ZM17 19 15 34 12 32ZM32 29 25 40 22 37ZM0 86 3 70 0 70Z"],
    ["pale", "M0 33Q20 33 34 50 20 67 0 67Z"],
    ["cloth", halfDisc(50, 15)],
    ["glow", halfDisc(50, 9)],
    ["dark", "M0 39Q6 50 0 61Z"],
  ],
  crystal: [
    ["cloth", "M4 80 13 46 25 36 26 54 12 82Z"],
    ["pale", "M0 12 12 32 8 78 0 86Z"],
    ["glow", "M0 24 5 36 0 74Z"],
  ],
  leaf: [
    ["cloth", "M0 76Q10 44 33 44 30 74 0 80Z"],
    ["trim", "M0 12Q28 44 0 78Z"],
    ["glow", "M0 26 .9 42 8 36 .9 46 .9 56 9 49 .9 60 1.2 90 0 90Z"],
  ],
  arrows: [
    ["cloth", "M0 56 24 76 24 87 0 67Z"],
    ["trim", "M0 36 24 56 24 67 0 47Z"],
    ["glow", "M0 15 24 36 24 47 0 27Z"],
  ],
  scroll: [
    ["pale", "M0 32Q14 24 30 30V72Q14 66 0 74Z"],
    ["cloth", "M0 74Q14 66 30 72V34h3V77Q14 72 0 79Z"],
    ["dark", "M5 39 25 36v1.5L5 40.5ZM5 47 25 44v1.5L5 48.5ZM5 55 19 53v1.5L5 56.5Z"],
    ["glow", "M0 10 2 18 8 20 2 22 0 30Z"],
  ],
  cog: [
    ["metal", "M0 19h5l2 8 5 2 7-4 7 7-4 7 2 5 8 2v10l-8 2-2 5 4 7-7 7-7-4-5 2-2 8H0Z"],
    ["trim", halfDisc(51, 17)],
    ["dark", halfDisc(51, 13)],
    ["glow", halfDisc(51, 7)],
  ],
};

/** @satisfies {Record<string, Shape>} */
export const CRAFT = {
  tank: [
    ["dark", "M22 60h17v30H22Z"],
    ["metal", "M0 52 28 52 40 60 40 66 24 66 20 82 0 84ZM0 30 14 30 22 40 20 52 0 52Z"],
    ["cloth", "M0 58 21 58 17 76 0 78ZM20 34h12v13H20Z"],
    ["trim", `${halfDisc(42, 8)}M12 30 13 12 14 30Z`],
    ["dark", `${halfDisc(42, 5)}${disc(26, 40, 3)}`],
    ["glow", "M9 63h9l-1 4H9Z"],
  ],
  ship: [
    ["glow", "M18 60h7L21.5 88Z"],
    ["metal", "M6 40 48 28 42 44 10 60Z"],
    ["trim", "M16 42h11v17l-3 4h-5l-3-4ZM44 16 49 28 42 46Z"],
    ["cloth", "M0 14 4 30 12 42 10 62 0 78Z"],
    ["glow", "M0 42 6 44 5 53 0 58Z"],
  ],
  drone: [
    ["metal", "M10 44 28 34 30 38 14 52ZM8 60 17 70 13 82 13 70 5 64Z"],
    ["pale", "M12 30Q29 25 46 30 29 35 12 30Z"],
    ["trim", "M26 27h6v13h-6Z"],
    ["cloth", halfDisc(50, 17)],
    ["dark", halfDisc(51, 10)],
    ["glow", halfDisc(51, 5.5)],
  ],
};

/** @type {Shape[]} */
export const TORSOS = [
  [
    ["cloth", "M0 60 20 68 27 100 0 100Z"],
    ["metal", "M0 70 15 69 17 86 0 96ZM14 66 29 63 38 76 35 86 19 80Z"],
    ["trim", "M19 80 35 86 34 89 19 83ZM26 64 35 52 32 68Z"],
    ["glow", "M0 76 4 81 0 87Z"],
  ],
  [
    ["cloth", "M0 58 10 62 28 72 37 100 0 100Z"],
    ["dark", "M0 68 9 66 6 100 0 100Z"],
    ["trim", `M9 63 13 64 9 100 6 100Z${halfDisc(76, 4)}`],
  ],
  [
    ["dark", "M0 60 26 70 33 100 0 100Z"],
    ["cloth", "M0 78 11 62 31 70 34 80 0 96Z"],
    ["trim", "M0 96 34 80 34 83 0 99Z"],
    ["metal", "M15 65Q31 60 36 77L21 77Z"],
  ],
];

/** @satisfies {Record<string, Shape>} */
export const WINGS = {
  feathered: [["pale", "M10 70Q24 34 54 18L49 36 56 34 47 50 54 50 42 63 47 66 28 78Z"]],
  webbed: [
    ["dark", "M10 70 32 20 58 38Q48 42 52 58 42 56 40 74 30 68 24 82Z"],
    ["cloth", "M14 68 32 25 48 54 34 36 37 68 31 40 24 76Z"],
  ],
};
