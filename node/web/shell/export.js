// Taking the player's key, decks and finished matches to another computer.

import { fetchFile, request, upload } from "./api.js";
import { h } from "./dom.js";
import { download } from "./files.js";
import { about } from "./node.js";
import { confirmed, openDialog } from "./overlay.js";
import { counted } from "./words.js";

/** @typedef {{ key: string, decks: number, matches: number }} Contents */
/** @typedef {{ key: string | null, matches: number, resumable: number }} KeyChange */

export const EXPORT_EXTENSION = ".fdexport";

/** @param {string} key */
function keyTitle(key) {
  return `the key ${key.slice(0, 12)}`;
}

/** @param {Contents} contents */
function decksAndMatches({ decks, matches }) {
  return `${counted(decks, "deck")} and ${counted(matches, "finished match", "finished matches")}`;
}

export async function exportKey() {
  /** @type {Contents & { left_out: string[] }} */
  const contents = await request("POST", "export/preview");
  const text = [
    `The file will hold ${keyTitle(contents.key)}, your settings, ${decksAndMatches(contents)}.`,
    ...contents.left_out,
    "⚠ It holds your secret key: whoever has it can play and sign as you. Give it to nobody, " +
      "and delete it from your downloads once it is imported.",
  ];
  if (!(await confirmed("Export your secret key?", text.join("\n\n"), "Save the file"))) return;
  const file = await fetchFile("POST", "export");
  download(file.name, file);
}

/** @param {KeyChange} change */
function describeChange({ key, matches, resumable }) {
  if (key === null) return "The key on this device is damaged. It is kept, under another name.";
  const played = matches ? counted(matches, "match", "matches") : "no match";
  const waiting = resumable ? ` Only it can resume ${resumable} of them.` : "";
  return (
    `This device has ${keyTitle(key)}, which has played ${played} here.${waiting} From now ` +
    "on you would play with the file's key. The other is kept, so that you can switch back."
  );
}

/** @param {File} file */
export async function importKey(file) {
  /** @type {Contents & { name: string | null, key_change: KeyChange | null }} */
  const preview = await upload("import/preview", file, about.limits.export);
  const change = preview.key_change;
  const owner = preview.name === null ? "" : ` of ${JSON.stringify(preview.name)}`;
  const text = [
    `The file holds ${keyTitle(preview.key)}${owner}, ${decksAndMatches(preview)}. Nothing ` +
      "here is written over.",
    change ? describeChange(change) : "That is your key already.",
    ...(change ? ["Import only a file that you made: its maker can sign with its key."] : []),
  ];
  const verb = change ? "Import and switch key" : "Import";
  if (!(await confirmed("Import this file?", text.join("\n\n"), verb))) return;

  const content = h("div", { class: "column", role: "status" }, "Importing…");
  const dialog = openDialog("Import", content);
  try {
    /** @type {Contents & { already_here: number, notes: string[] }} */
    const done = await upload(`import?switch_key=${change !== null}`, file, about.limits.export);
    const before = done.already_here ? ` This device had ${done.already_here} already.` : "";
    content.replaceChildren(
      h("p", {}, `Added ${decksAndMatches(done)}.${before} You play with ${keyTitle(done.key)}.`),
      ...done.notes.map((note) => h("p", { class: "notice" }, note)),
      h(
        "form",
        { class: "actions", method: "dialog" },
        h("button", { class: "button primary" }, "Done"),
      ),
    );
  } catch (error) {
    dialog.close();
    throw error;
  }
  // The name, the decks and the lobby's choices may all be new.
  if (dialog.open) dialog.addEventListener("close", () => location.reload());
  else location.reload();
}
