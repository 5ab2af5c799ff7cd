// Stops the program, which a player who double-clicked it has no terminal to do in.

import { get, request, Unreachable } from "./api.js";
import { fill, h } from "./dom.js";
import { confirmed } from "./overlay.js";
import { go } from "./router.js";
import { CLOCK_RUNS_ON } from "./witness.js";

export async function quit() {
  /** @type {{ is_timed: boolean }[]} */
  const open = await get("sittings").catch(() => []);
  const consequences =
    (open.some((match) => match.is_timed) ? `A timed match is open. ${CLOCK_RUNS_ON}\n\n` : "") +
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
