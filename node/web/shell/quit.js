// Stops the program, which a player who double-clicked it has no terminal to do in.

import { request, Unreachable } from "./api.js";
import { fill, h } from "./dom.js";
import { confirmed } from "./overlay.js";
import { go } from "./router.js";

export async function quit() {
  const consequences =
    "You can go on with an unfinished match later. An invite that nobody has accepted is withdrawn.";
  if (!(await confirmed("Quit facedown?", consequences, "Quit"))) return;
  await request("POST", "quit").catch((error) => {
    if (!(error instanceof Unreachable)) throw error;
  });
  go("stopped");
}

/** @type {import("./router.js").Screen} */
export async function showStopped(root) {
  const words = [
    h("h1", {}, "facedown has stopped"),
    h("p", {}, "You can close this tab. To play again, start the program."),
  ];
  fill(root, h("main", { class: "centred" }, h("section", { class: "panel pane" }, words)));
}
