// An invite to pass on: as a link with its QR code if there is a site, or else as it is.

import { request } from "../shell/api.js";
import { fill, h, svg } from "../shell/dom.js";
import { copy } from "../shell/files.js";
import { attempt, button, field } from "../shell/forms.js";
import { about } from "../shell/node.js";

/** @typedef {{ link: string | null, qr: string[], lacks_relay: boolean }} Shared */

/** The light border that scanners need, in squares. */
const QUIET_ZONE = 4;
const NO_LINK =
  "There is no link, since no browser could reach this table: whoever joins needs the program. " +
  "For a link, save a relay that takes browsers in Settings, or host over the internet.";
const RELAY_LOST = "The relay does not answer. Your link will be here when it does.";

/** @param {string[]} rows */
function renderCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const props = { class: "qr-code", viewBox, role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", props, svg("path", { d: runs.join("") }));
}

/**
 * A row that shows an invite once there is one.
 * @param {string} label
 * @param {boolean} isChief Whether it is the one for the opponent.
 */
export function mountInvite(label, isChief) {
  const text = h("textarea", { class: "input code", readonly: true, rows: 3 });
  text.onfocus = () => text.select();
  const [buttons, extras] = [h("div", { class: "column" }), h("div", { class: "invite-extras" })];
  const [element, labelled] = [h("div", { class: "invite", hidden: true }), field(label, text)];
  /** @type {string | null} */
  let shown = null;

  /** @param {string} invite */
  async function show(invite) {
    /** @type {Shared} */
    const { link, qr, lacks_relay } = await request("POST", "share", { invite });
    if (invite !== shown) return;
    // A tab has no address but its relay's, so nobody could use this invite.
    if (lacks_relay && about.in_browser) {
      fill(element, h("p", { class: "invite-extras notice warn", role: "alert" }, RELAY_LOST));
      element.hidden = !isChief;
      return;
    }
    if (!element.contains(text)) fill(element, labelled, buttons, extras);
    text.value = link ?? invite;
    const copier = () => copy(link ? "Link" : "Invite", text.value);
    // Closing the system's sheet without choosing rejects.
    const share = () => navigator.share({ url: text.value }).catch(() => {});
    fill(
      buttons,
      button("Copy", copier, isChief ? "primary large" : "large", {
        "aria-label": `Copy: ${label}`,
      }),
      link && "share" in navigator && button("Share…", share),
    );
    fill(
      extras,
      isChief && qr.length > 0 && renderCode(qr),
      isChief &&
        link &&
        h(
          "p",
          { class: "muted" },
          "Whoever opens the link, or scans the code, needs to install nothing.",
        ),
      isChief && lacks_relay && h("p", { class: "notice warn" }, NO_LINK),
    );
    element.hidden = false;
  }

  /** @param {string | null} invite */
  function update(invite) {
    if (invite === shown) return;
    shown = invite;
    if (invite) attempt(() => show(invite));
    else element.hidden = true;
  }
  return { element, update };
}
