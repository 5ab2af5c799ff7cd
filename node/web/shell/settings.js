// The player's name, key and saved relays and witnesses, and the way to another computer.

import { openPictures } from "../pictures/dialog.js";
import { renderAlertChoices } from "./alerts.js";
import { request } from "./api.js";
import { askWhich } from "./ask.js";
import { h } from "./dom.js";
import { exportKey, importKey } from "./export.js";
import { fileButton } from "./files.js";
import { attempt, button, field, wordsIn } from "./forms.js";
import { about, refreshAbout, saveName } from "./node.js";
import { causeOf, openDialog } from "./overlay.js";
import { reshow } from "./router.js";
import { renderWitnessPurpose } from "./witness.js";

/** @param {string | null} name Typed, but not saved when the dialog closed. */
async function offerToSave(name) {
  const text = name
    ? `You typed “${name}”, but did not save it.`
    : "You cleared it, but did not save.";
  if (!(await askWhich("Change your name?", text, [["Change it", "primary"]]))) return;
  await saveName(name);
  reshow();
}

export async function openSettings() {
  // Another tab may have changed them, and saving would undo that.
  await refreshAbout();
  const name = h("input", { class: "input", value: about.settings.name, autofocus: true });
  const [relays, witnesses] = [about.settings.relays, about.settings.witnesses].map((saved) =>
    h("textarea", { class: "input code", rows: 2, spellcheck: "false" }, saved?.join("\n")),
  );
  const site = h("input", { class: "input", inputmode: "url", value: about.settings.site });
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const typedName = () => name.value.trim() || null;
  let savedName = typedName();

  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    const settings = { name: typedName(), relays: wordsIn(relays), witnesses: wordsIn(witnesses) };
    try {
      await request("PUT", "settings", { ...settings, site: site.value });
      savedName = settings.name;
      await refreshAbout();
      reshow();
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
      problem.scrollIntoView({ block: "center" });
    }
  }

  const dialog = openDialog(
    "Settings",
    h(
      "form",
      { class: "column settings", onsubmit: save },
      field("Your name", name),
      h(
        "p",
        { class: "muted" },
        "Anyone can take any name. What proves that a log is yours is your key:",
        h("code", { class: "key" }, about.key),
      ),
      h(
        "div",
        { class: "spread" },
        h("p", { class: "muted" }, "Take your key, decks and finished matches to another device."),
        button("Export…", exportKey, "small"),
        fileButton("Import…", importKey, "small"),
      ),
      h(
        "div",
        { class: "spread" },
        h("p", { class: "muted" }, "Show your own pictures on the cards."),
        button("Card pictures…", () => openPictures(), "small"),
      ),
      renderAlertChoices(),
      field("Relays, one a line", relays),
      h(
        "p",
        { class: "muted" },
        "A relay lets players behind home routers reach you. It cannot read or change a match. ",
        h("code", {}, "facedown relay"),
        " runs one and prints its address.",
      ),
      field("Witnesses that you trust, one a line", witnesses),
      renderWitnessPurpose(),
      !about.in_browser && field("The site at which your invites open as links", site),
      problem,
      h("div", { class: "actions" }, h("button", { class: "button primary" }, "Save")),
    ),
  );
  dialog.addEventListener("close", () => {
    if (typedName() !== savedName) attempt(() => offerToSave(typedName()));
  });
}
