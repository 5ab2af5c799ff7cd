// Putting a card's name in place of a misspelling of it, in a list of any format.

/** @import { Unread } from "../shell/node.js" */

/**
 * Finds a name however it is spaced, but not inside a longer word. An `x` may precede it, as in
 * `2xName`.
 * @param {string} name
 */
function patternOf(name) {
  const words = name.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<!\\p{L}{2})${words.join("[\\s_]+")}(?!\\p{L})`, "iu");
}

/**
 * The text with the suggestion taken; `null` if there is none, or the misspelling is not found.
 * @param {string} text
 * @param {Unread} unread
 */
export function mended(text, { line, suggestion }) {
  if (line === null || !suggestion) return null;
  const { typed, meant } = suggestion;
  const lines = text.split("\n");
  const old = lines[line - 1] ?? "";
  lines[line - 1] = old.replace(patternOf(typed), (found, at) => {
    // A bare cell between commas must be quoted to hold one.
    const neighbours = old.charAt(at - 1) + old.charAt(at + found.length);
    return /^,+$/.test(neighbours) && meant.includes(",") ? `"${meant}"` : meant;
  });
  return lines[line - 1] === old ? null : lines.join("\n");
}
