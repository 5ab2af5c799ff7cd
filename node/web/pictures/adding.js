// Handing pictures and zips to the node, and reporting what became of each file.

import { forgetPictures, loadPicture } from "../card/art/pictures.js";
import { request, Unreachable } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { about, preferredSet } from "../shell/node.js";
import { causeOf } from "../shell/overlay.js";
import { counted } from "../shell/words.js";

/** @typedef {{ file: string, card?: string, key?: string, why?: string }} Outcome */

/** @param {number} bytes */
export function mebibytes(bytes) {
  return `${bytes / 2 ** 20} MiB`;
}

/**
 * @param {File} file
 * @returns {Promise<Outcome[]>}
 */
async function send(file) {
  const name = file.webkitRelativePath || file.name;
  const { zip, picture } = about.limits;
  const [kind, limit] = /\.zip$/i.test(name) ? ["zip", zip] : ["picture", picture];
  if (file.size > limit) {
    const advice = kind === "zip" ? "; unpack it, and choose its folder" : "";
    return [
      { file: name, why: `it is over the limit of ${mebibytes(limit)} for a ${kind}${advice}` },
    ];
  }
  try {
    const path = `sets/${preferredSet().id}/pictures?${new URLSearchParams({ name })}`;
    return await request("POST", path, file);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    return [{ file: name, why: causeOf(error) }];
  }
}

/**
 * The node reads only a picture's header, so the browser has the last word on the rest.
 * @param {Outcome} outcome
 * @returns {Promise<Outcome>}
 */
async function tried(outcome) {
  if (!outcome.key) return outcome;
  const url = await loadPicture(outcome.key);
  if (url) URL.revokeObjectURL(url);
  else await request("DELETE", `pictures/${outcome.key}`);
  return url ? outcome : { file: outcome.file, why: "the picture is damaged" };
}

/**
 * @param {File[]} files
 * @param {(done: number) => void} progressed
 */
export async function addPictures(files, progressed) {
  if (files.length > about.limits.files) {
    throw new Error(`That is over the limit of ${about.limits.files} files.`);
  }
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const [done, file] of files.entries()) {
    progressed(done);
    const sent = await send(file);
    forgetPictures(sent.flatMap(({ key }) => key ?? []));
    for (const outcome of sent) {
      const earlier = outcomes.findIndex(({ key }) => key && key === outcome.key);
      const why = `“${outcome.file}” is for the same card`;
      if (earlier >= 0) outcomes[earlier] = { file: outcomes[earlier].file, why };
      outcomes.push(await tried(outcome));
    }
  }
  return outcomes;
}

/** @param {Outcome[]} outcomes */
export function renderReport(outcomes) {
  const kept = outcomes.filter(({ key }) => key);
  const left = outcomes.filter(({ key }) => !key);
  /** @type {(title: string, listed: Outcome[], open: boolean) => HTMLElement | false} */
  const renderFiles = (title, listed, open) =>
    listed.length > 0 &&
    h(
      "details",
      { open },
      h("summary", {}, title),
      h(
        "ul",
        { "aria-label": title, tabindex: 0 },
        listed.map(({ file, card, why }) => h("li", {}, h("bdi", {}, file), `: ${card ?? why}`)),
      ),
    );
  const rest = left.length > 0 ? ` and left out ${counted(left.length, "file")}` : "";
  return h(
    "div",
    { class: ["notice", kept.length === 0 ? "bad" : left.length > 0 ? "warn" : "good"] },
    h("b", {}, `Added ${counted(kept.length, "picture")}${rest}.`),
    renderFiles("Left out", left, true),
    renderFiles("Matched", kept, false),
  );
}
