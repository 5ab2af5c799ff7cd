// Labelled controls, and buttons that report their own failure.

import { h } from "./dom.js";
import { causeOf, toast } from "./overlay.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * Does `work`, and shows why if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    toast(causeOf(error), "bad");
  }
}

/**
 * A button that ignores clicks until its work is done.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {string} [look] Classes beside `button`.
 * @param {Props} [props]
 */
export function button(label, work, look, props = {}) {
  async function onclick() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(work);
    element.ariaBusy = null;
  }
  const element = h(
    "button",
    { type: "button", class: ["button", look], onclick, ...props },
    label,
  );
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @template T
 * @param {[T, string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function select(options, chosen, choose) {
  /** @type {HTMLSelectElement} */
  const element = h(
    "select",
    { class: "input", onchange: () => choose(options[element.selectedIndex][0]) },
    options.map(([value, label]) => h("option", { selected: value === chosen }, label)),
  );
  return element;
}

/**
 * Radio buttons that look like one row of tabs.
 * @template T
 * @param {string} name
 * @param {[value: T, label: Child, disabled?: boolean][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function segmented(name, options, chosen, choose) {
  return h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": name },
    options.map(([value, label, disabled]) => {
      const state = { checked: value === chosen, disabled, onchange: () => choose(value) };
      return h("label", {}, h("input", { type: "radio", name, ...state }), label);
    }),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {string} [hint]
 */
export function checkbox(label, checked, change, hint) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", { class: "check" }, box, h("span", {}, label, hint && h("small", {}, hint)));
}

/** @param {{ value: string }} control */
export function wordsIn({ value }) {
  return value.match(/\S+/g) ?? [];
}
