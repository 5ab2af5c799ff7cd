// A verdict in the words that `verify` prints.
import { capitalised } from "../card/card.js";
import { h } from "../shell/dom.js";

/** @import { Verdict } from "./types.js" */

/** @type {Record<string, [tone: string, sign: string]>} */
const LOOKS = { verified: ["good", "✓"], cheated: ["bad", "✕"], damaged: ["bad", "✕"] };

/** @param {Verdict} verdict */
export function renderVerdict({ verdict, headline, facts, checked, terms }) {
  const isCustom = Boolean(terms?.custom_cards);
  const [tone, sign] = (isCustom && verdict === "verified" ? null : LOOKS[verdict]) ?? [
    "warn",
    "!",
  ];
  const title = `${sign} ${capitalised(verdict)}${isCustom ? ", with custom cards" : ""}`;
  const rows = [...facts, ...checked.map((text) => ({ label: "checked", text }))];
  return h(
    "div",
    { class: "verdict", "data-verdict": verdict },
    h("p", { class: ["notice", tone] }, h("b", {}, title), capitalised(headline)),
    rows.length > 0 &&
      h(
        "dl",
        { "aria-label": "The verdict in full" },
        rows.map(({ label, text }, place) => [
          label !== rows[place - 1]?.label && h("dt", {}, capitalised(label)),
          h("dd", {}, text),
        ]),
      ),
  );
}
