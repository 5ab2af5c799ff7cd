// The bar above the lobby, the deck builder and the list of replays.

import { h } from "./dom.js";
import { button } from "./forms.js";
import { about } from "./node.js";
import { quit } from "./quit.js";
import { link } from "./router.js";
import { openSettings } from "./settings.js";

const PLACES = [
  ["", "Play"],
  ["decks", "Decks"],
  ["replay", "Replays"],
];

/** @param {string} current The first part of the screen's path. */
export function renderTopBar(current) {
  return h(
    "header",
    { class: "top-bar" },
    h(
      "h1",
      { class: "brand" },
      h("img", { src: "shell/icon.svg", alt: "" }),
      h("span", {}, "facedown"),
    ),
    h(
      "nav",
      {},
      PLACES.map(([place, label]) =>
        h("a", { href: link(place), "aria-current": place === current && "page" }, label),
      ),
    ),
    button([h("bdi", {}, about.settings.name ?? "Set your name"), " ⚙"], openSettings, "quiet", {
      "aria-label": `Settings: ${about.settings.name ?? "set your name"}`,
    }),
    !about.in_browser && button("Quit", quit, "quiet"),
  );
}
