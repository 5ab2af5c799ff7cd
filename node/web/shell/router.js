// Shows the screen that the address's fragment names, so that a reload or Back restores it.

import { fill, h } from "./dom.js";
import { causeOf } from "./overlay.js";

/**
 * Fills `root`. `leaving` is aborted when another screen takes its place.
 * @typedef {(root: HTMLElement, leaving: AbortSignal, ...path: string[]) => Promise<void>} Screen
 */

/** @param {...(string | number)} path */
export function link(...path) {
  return `#/${path.map(encodeURIComponent).join("/")}`;
}

/** @param {...(string | number)} path */
export function go(...path) {
  if (location.hash === link(...path)) reshow();
  else location.hash = link(...path);
}

/** Builds the present screen afresh. */
export function reshow() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * A whole screen that says what went wrong.
 * @param {string} title
 * @param {string} cause
 */
export function renderFailure(title, cause) {
  return h(
    "main",
    { class: "centred" },
    h(
      "section",
      { class: "panel pane" },
      h("h1", {}, title),
      h("p", { class: "notice bad", role: "alert" }, cause),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button", href: link() }, "Back to the lobby"),
      ),
    ),
  );
}

/**
 * A fragment that is no path of ours is the invite of a link.
 * @param {string} hash
 */
function pathOf(hash) {
  if (/^#[^/]/.test(hash)) return ["link", decodeURIComponent(hash.slice(1))];
  return hash.slice(2).split("/").map(decodeURIComponent);
}

/**
 * @param {HTMLElement} app
 * @param {Map<string, Screen>} screens By the first part of the path; the empty one is the default.
 */
export function startRouter(app, screens) {
  let showing = new AbortController();
  async function show() {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    const root = h("div", { class: "screen" });
    fill(app, root);
    document.title = "facedown";
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    try {
      const [name, ...path] = pathOf(location.hash);
      await (screens.get(name) ?? screens.get(""))?.(root, signal, ...path);
    } catch (error) {
      if (!signal.aborted) fill(root, renderFailure("That did not work", causeOf(error)));
    }
  }
  addEventListener("hashchange", show);
  return show();
}
