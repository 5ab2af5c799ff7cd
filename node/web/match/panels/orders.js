// Standing orders: when the node passes without asking.
import { h } from "../../shell/dom.js";

/** @import { Ask, Orders, Snapshot } from "../types.js" */

const PASSES = [
  ["never", "Ask me every time"],
  ["until-they-play", "Pass until they play a card"],
  ["until-attacked", "Pass until I am attacked"],
];

/** @param {Ask} ask */
export function createOrders(ask) {
  /** @type {Orders} */
  let orders;
  const change = (/** @type {Partial<Orders>} */ part) =>
    ask({ type: "orders", orders: { ...orders, ...part } });
  /** @type {HTMLSelectElement} */
  const pass = h(
    "select",
    { class: "input", onchange: () => change({ pass: pass.value, this_turn: false }) },
    PASSES.map(([value, label]) => h("option", { value }, label)),
  );
  /** @type {HTMLInputElement} */
  const withoutAnswer = h("input", {
    type: "checkbox",
    onchange: () => change({ without_answer: withoutAnswer.checked }),
  });
  const thisTurn = h(
    "button",
    { class: "button small", onclick: () => change({ this_turn: false }) },
    "Stop passing this turn",
  );
  const element = h(
    "section",
    { class: "orders" },
    h("label", { class: "orders-pass" }, h("h3", {}, "Standing orders"), pass),
    thisTurn,
    h(
      "label",
      { class: "orders-tell" },
      withoutAnswer,
      h(
        "span",
        {},
        "Also pass when I have no answer",
        h("small", {}, "Its speed gives your hand away."),
      ),
    ),
  );
  return {
    element,

    /** @param {Snapshot} snapshot */
    update(snapshot) {
      element.hidden = snapshot.you === null;
      if (JSON.stringify(orders) === JSON.stringify(snapshot.orders)) return;
      orders = snapshot.orders;
      pass.value = orders.pass;
      withoutAnswer.checked = orders.without_answer;
      thisTurn.hidden = !orders.this_turn;
    },
  };
}
