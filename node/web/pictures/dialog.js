// The dialog in which a player adds and removes their own card pictures.

import { findPictures, forgetPictures, withPicture } from "../card/art/pictures.js";
import { get, request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { attempt, button } from "../shell/forms.js";
import { renderListed, renderListing } from "../shell/listing.js";
import { about } from "../shell/node.js";
import { confirmed, openDialog } from "../shell/overlay.js";
import { counted } from "../shell/words.js";
import { addPictures, mebibytes, renderReport } from "./adding.js";

/** @import { SetSummary } from "../shell/node.js" */

/** @type {HTMLDialogElement | undefined} */
let dialog;

/**
 * @param {string} label
 * @param {Record<string, unknown>} kind The file input's attributes.
 * @param {(files: File[]) => unknown} take
 */
function filesButton(label, kind, take) {
  return button(label, () => {
    const input = h("input", { type: "file", ...kind });
    input.onchange = () => attempt(() => take([...(input.files ?? [])]));
    input.click();
  });
}

function renderHelp() {
  const { picture, zip, files } = about.limits;
  return [
    h(
      "p",
      {},
      "Name each picture after its card or the card’s id, such as “Kobold Runt.png” or " +
        "“IMP121.jpg”. They stay on this device, and no opponent ever gets them.",
    ),
    h(
      "small",
      { class: "muted" },
      `PNG, JPEG, WebP, GIF or BMP, up to ${mebibytes(picture)} each. A zip may have ` +
        `${mebibytes(zip)}, and a zip or a folder ${files.toLocaleString("en")} files.`,
    ),
  ];
}

/** @param {File[]} [dropped] Files to add at once. */
export async function openPictures(dropped = []) {
  const report = h("div", { role: "status" });
  const held = h("div", { class: "column" });
  let adding = Promise.resolve();

  /** @param {File[]} files */
  async function add(files) {
    try {
      const outcomes = await addPictures(files, (done) =>
        fill(report, h("p", { class: "notice" }, `Reading file ${done + 1} of ${files.length}…`)),
      );
      fill(report, renderReport(outcomes));
    } catch (error) {
      fill(report);
      throw error;
    } finally {
      await refresh();
    }
  }

  /** @param {File[]} files */
  const addInTurn = (files) => (adding = adding.then(() => attempt(() => add(files))));

  /**
   * @param {string} path
   * @param {string[]} keys
   */
  async function remove(path, keys) {
    await request("DELETE", path);
    forgetPictures(keys);
    fill(report);
    await refresh();
  }

  /**
   * @param {SetSummary} set
   * @param {string} name
   * @param {string} key
   */
  function renderPicture({ game, title }, name, key) {
    const label = { "aria-label": `Remove the picture of ${name}` };
    return renderListed(
      name,
      [title],
      [button("Remove", () => remove(`pictures/${key}`, [key]), "quiet small", label)],
      withPicture(h("span", { class: "art" }), game, name),
    );
  }

  async function refresh() {
    /** @type {string[]} */
    const all = await get("pictures");
    /** @type {Map<string, HTMLElement>} */
    const rows = new Map();
    for (const set of all.length > 0 ? about.sets : []) {
      for (const [name, key] of Object.entries(await findPictures(set))) {
        if (!rows.has(key)) rows.set(key, renderPicture(set, name, key));
      }
    }
    async function removeAll() {
      const text = "Cards get their drawn art back. The files that you chose are not touched.";
      const title = `Remove ${counted(all.length, "picture")}?`;
      if (await confirmed(title, text, "Remove")) await remove("pictures", all);
    }
    removeAllButton.onclick = () => attempt(removeAll);
    removeAllButton.hidden = all.length === 0;
    fill(held, renderListing("Your pictures", [...rows.values()]));
  }

  const removeAllButton = h("button", { class: "button quiet" }, "Remove all…");
  await refresh();
  dialog?.close();
  dialog = openDialog(
    "Your own card pictures",
    h(
      "div",
      { class: "listings" },
      renderHelp(),
      h(
        "div",
        { class: "actions" },
        filesButton("Choose a zip or pictures…", { multiple: true }, addInTurn),
        filesButton("Choose a folder…", { webkitdirectory: true }, addInTurn),
        removeAllButton,
      ),
      report,
      held,
    ),
  );
  if (dropped.length > 0) await addInTurn(dropped);
}
