// Choosing the game, or a custom card set for it; and keeping, naming and removing such sets.

import { request, upload } from "../shell/api.js";
import { askName } from "../shell/ask.js";
import { fill, h } from "../shell/dom.js";
import { fileButton, saveButton } from "../shell/files.js";
import { button, segmented, select } from "../shell/forms.js";
import { renderListed, renderListing } from "../shell/listing.js";
import { about, gameDecks, prefer, preferredSet, refreshAbout } from "../shell/node.js";
import { causeOf, confirmed, openDialog, toast } from "../shell/overlay.js";
import { link, reshow } from "../shell/router.js";
import { counted } from "../shell/words.js";

/** @import { CardSet, Deck, SetSummary } from "../shell/node.js" */

/**
 * @param {string} title
 * @param {string} text
 */
function showFaults(title, text) {
  openDialog(title, h("pre", { class: "set-mistakes", role: "alert", tabindex: 0 }, text));
}

/**
 * A set's file does not name its game, so the chosen one is tried first and then the others.
 * @param {File} file
 * @returns {Promise<string>} The set's id.
 */
async function bringSet(file) {
  const name = file.name.replace(/\.\w+$/, "");
  const refusals = [];
  for (const game of new Set([preferredSet(), ...about.sets].map((set) => set.game))) {
    try {
      return await upload(`sets?${new URLSearchParams({ game, name })}`, file, about.limits.set);
    } catch (error) {
      refusals.push(error);
    }
  }
  throw refusals[0];
}

/** @param {File} file */
export async function loadSet(file) {
  const set = await bringSet(file).catch((error) =>
    showFaults("The set does not load", causeOf(error)),
  );
  if (!set) return;
  /** @type {string[]} */
  const warnings = await upload(`sets/${set}/warnings`, file, about.limits.set);
  await refreshAbout();
  prefer({ set });
  reshow();
  if (warnings.length > 0) showFaults("The set loads, with warnings", warnings.join("\n"));
  else toast(`You have chosen ${setTitle(preferredSet())}.`, "good");
}

/**
 * Leads to the lobby with a set chosen.
 * @type {import("../shell/router.js").Screen}
 */
export async function showSet(_root, _leaving, set) {
  prefer({ set });
  location.replace(link());
}

/** @param {SetSummary} set */
export function setTitle({ title, name }) {
  return name === null ? title : `${name} (custom ${title})`;
}

/**
 * The set that a deck of this game was saved for.
 * @param {CardSet} set
 * @param {Deck} deck
 */
export function ownerTitle(set, deck) {
  const owner = about.sets.find(({ id }) => id === (deck.set ?? set.game));
  return owner ? setTitle(owner) : "a custom set that is not here";
}

/**
 * @param {SetSummary} set
 * @param {() => Promise<void>} changed
 */
function renderCustomSet({ id, game, title, name, kept }, changed) {
  const present = name ?? title;
  /** @param {string} name */
  const keepAs = (name) => request("PUT", `sets/${id}`, { name }).then(changed);
  async function remove() {
    const decks = (await gameDecks(game)).filter((deck) => deck.set === id).length;
    const text = [
      "To play with it again, you will need its file. Your matches keep their own copies.",
      decks > 0 && `You keep the ${counted(decks, "deck")} that you saved for it.`,
    ];
    if (!(await confirmed(`Remove “${present}”?`, text.filter(Boolean).join(" "), "Remove")))
      return;
    await request("DELETE", `sets/${id}`);
    await changed();
  }
  /** @type {(verb: string, work: () => unknown, look: string) => HTMLElement} */
  const action = (verb, work, look) =>
    button(verb, work, look, { "aria-label": `${verb} ${present}` });
  return renderListed(
    present,
    [title, !kept && "only until facedown stops"],
    [
      action("Remove", remove, "quiet small"),
      kept
        ? action("Rename", () => askName(present, keepAs), "small")
        : action("Keep", () => keepAs(present), "small"),
    ],
  );
}

function openCustomSets() {
  const list = h("div", { class: "listings" });
  async function changed() {
    await refreshAbout();
    dialog.addEventListener("close", reshow);
    show();
  }
  function show() {
    const rows = about.sets.filter((set) => set.custom).map((set) => renderCustomSet(set, changed));
    fill(
      list,
      renderListing("On this device", rows),
      h(
        "p",
        { class: "muted" },
        "A custom set is a file of cards, or an overlay that adds to, changes or bans the built-in " +
          "ones. Whoever joins your match gets it from you.",
      ),
      h(
        "div",
        { class: "actions" },
        about.sets
          .filter((set) => !set.custom)
          .map((set) => saveButton(`Save ${set.title} to edit`, `sets/${set.id}/source`, "small")),
      ),
      h("div", { class: "actions" }, fileButton("Load a custom card set…", loadSet, "primary")),
    );
  }
  show();
  const dialog = openDialog("Custom card sets", list);
}

/** @param {() => unknown} changed */
export function renderSetTabs(changed) {
  /** @param {string} set */
  function choose(set) {
    prefer({ set });
    changed();
  }
  /** @type {[string, string][]} */
  const sets = about.sets.map((set) => [set.id, setTitle(set)]);
  // Tabs have no room for the names of custom sets.
  const choice = about.sets.some((set) => set.custom)
    ? Object.assign(select(sets, preferredSet().id, choose), { ariaLabel: "Game" })
    : segmented("Game", sets, preferredSet().id, choose);
  return h(
    "div",
    { class: "set-tabs" },
    choice,
    button("Custom sets…", openCustomSets, "quiet small"),
  );
}
