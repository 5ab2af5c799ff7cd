// Pictures, zips and folders that are dropped on the page.

import { about } from "../shell/node.js";
import { openPictures } from "./dialog.js";

/**
 * Adds the files at or below `entry`, and stops just past the limit.
 * @param {FileSystemEntry} entry
 * @param {File[]} files
 */
async function gather(entry, files) {
  if (files.length > about.limits.files) return;
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return void files.push(await new Promise((resolve, reject) => file.file(resolve, reject)));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const inner of batch) await gather(inner, files);
  }
}

/**
 * A handler for `acceptDrops` that takes card pictures, and leaves any other file to `otherwise`.
 * @param {(file: File) => unknown} otherwise
 */
export function picturesOr(otherwise) {
  /** @type {(file: File, dropped: DataTransfer) => Promise<unknown>} */
  return async (file, dropped) => {
    const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some((entry) => entry.isDirectory)) {
      /** @type {File[]} */
      const files = [];
      for (const entry of entries) await gather(entry, files);
      return openPictures(files);
    }
    const isPicture =
      /\.(zip|png|jpe?g|webp|gif|bmp)$/i.test(file.name) || file.type.startsWith("image/");
    return isPicture ? openPictures([...dropped.files]) : otherwise(file);
  };
}
