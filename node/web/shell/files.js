// Files and the clipboard.

import { h } from "./dom.js";
import { attempt, button } from "./forms.js";
import { toast } from "./overlay.js";

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} take
 * @param {string} [look]
 */
export function fileButton(label, take, look) {
  function choose() {
    const input = h("input", { type: "file" });
    input.onchange = () => attempt(() => input.files?.[0] && take(input.files[0]));
    input.click();
  }
  return button(label, choose, look);
}

/**
 * Takes files that are dropped anywhere on the page, until `leaving` is aborted.
 * @param {string} hint Shown while one is held over it.
 * @param {(first: File, dropped: DataTransfer) => unknown} take
 * @param {AbortSignal} leaving
 */
export function acceptDrops(hint, take, leaving) {
  const veil = h("div", { class: "drop-veil" }, h("p", {}, hint));
  const options = { signal: leaving };
  addEventListener(
    "dragover",
    (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (!veil.isConnected) document.body.append(veil);
    },
    options,
  );
  addEventListener("dragleave", (event) => event.relatedTarget || veil.remove(), options);
  addEventListener(
    "drop",
    (event) => {
      veil.remove();
      const dropped = event.dataTransfer;
      if (!dropped?.files[0]) return;
      event.preventDefault();
      attempt(() => take(dropped.files[0], dropped));
    },
    options,
  );
}

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function download(name, content) {
  const blob = content instanceof Blob ? content : new Blob([content], { type: "text/plain" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text) {
  await navigator.clipboard.writeText(text);
  toast(`${what} copied.`, "good");
}
