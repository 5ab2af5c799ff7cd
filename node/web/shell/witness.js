// What every screen says of a witness: what it is for, and that its clock waits for nobody.

import { h } from "./dom.js";
import { confirmed } from "./overlay.js";

export const CLOCK_RUNS_ON =
  "The witness’s clock runs on while you are away, and you can lose on time.";

export function renderWitnessPurpose() {
  return h(
    "p",
    { class: "muted" },
    "A witness keeps the time, so whoever stalls or walks away loses. ",
    h("code", {}, "facedown witness"),
    " runs one and prints its address.",
  );
}

/**
 * @param {string} verb
 * @param {string} [witness] What to call it.
 */
export function confirmLeaving(verb, witness = "witness") {
  return confirmed("Leave a timed match?", CLOCK_RUNS_ON.replace("witness", witness), verb);
}

/**
 * Has the browser ask before the tab closes. It allows no words of ours.
 * @param {() => boolean} isTimed
 * @param {AbortSignal} signal
 */
export function guardClosing(isTimed, signal) {
  addEventListener("beforeunload", (event) => isTimed() && event.preventDefault(), { signal });
}
