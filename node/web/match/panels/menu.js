// The match's menu and its help.
import { openRules } from "../../learn/rules.js";
import { renderAlertChoices } from "../../shell/alerts.js";
import { request } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { saveButton } from "../../shell/files.js";
import { confirmed, openDialog } from "../../shell/overlay.js";
import { confirmLeaving } from "../../shell/witness.js";
import { forPointer, isTouchScreen } from "../../shell/words.js";
import { LAYOUTS } from "../layouts.js";
import { opponentOf, sentences } from "../names.js";
import { isUnderWay } from "../result.js";
import { canLoseOnTime, witnessOf } from "../witness.js";
import { giveUpWitness } from "./witnessed.js";

/** @import { Catalog } from "../../shell/types.js" */
/** @import { Exits } from "../sheets/ending.js" */
/** @import { Ask, Command, Snapshot } from "../types.js" */

const EVERY_GAME = [
  "A card with a solid glow can act. Click it and then a place with a dashed outline, or drag it there.",
  "Hover over a card, or hold a finger on it, to read it. Click one that cannot be played to learn why, and a pile to look through it.",
  "Nothing is signed or sent until a play is complete.",
];
const KEYS = [
  ["Tab", "Next thing that can act"],
  ["← ↑ ↓ →", "Any card, to read it"],
  ["Enter", "Pick up, or choose"],
  ["Esc", "Cancel a half-built play"],
  ["Ctrl+Z", "Undo a signed play, if the match has take-backs"],
  ["E  P  T  D", "The button that shows that letter"],
];

/** @param {string[][]} pairs */
function definitions(pairs) {
  return h(
    "dl",
    {},
    pairs.map(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
  );
}

/** @param {Catalog} catalog */
export function openHelp({ game, title, glossary }) {
  const tips = [...EVERY_GAME, ...LAYOUTS[game].help].map((tip) => h("li", {}, forPointer(tip)));
  const keys = [h("h3", {}, "Keys"), definitions(KEYS)];
  const isTouch = isTouchScreen();
  const showRules = () => openRules(game, title);
  const rules = h("button", { class: "button", onclick: showRules }, "The rules on one screen");
  openDialog(
    `Playing ${title}`,
    h(
      "div",
      { class: "match-help", tabindex: 0 },
      h("section", {}, rules, h("ul", {}, tips), !isTouch && keys),
      h("section", {}, h("h3", {}, "Keywords"), definitions(glossary), isTouch && keys),
    ),
  );
}

/**
 * @param {string} label
 * @param {string | null} invite
 */
function inviteField(label, invite) {
  if (!invite) return null;
  /** @type {HTMLInputElement} */
  const field = h("input", {
    class: "input",
    readonly: true,
    value: invite,
    onfocus: () => field.select(),
  });
  // The invite serves where there is no link.
  request("POST", "share", { invite }).then(
    ({ link }) => link && (field.value = link),
    () => {},
  );
  return h("label", {}, label, field);
}

/**
 * @param {Snapshot} snapshot
 * @param {Ask} ask
 * @param {Exits} exits
 */
export function openMenu(snapshot, ask, { onLeave, leaveLabel = "Back to the lobby", logPath }) {
  /**
   * @param {string} label
   * @param {string} consequence
   * @param {Command} command
   */
  function grave(label, consequence, command) {
    async function onclick() {
      dialog.close();
      if (await confirmed(`${label}?`, sentences(consequence), label)) ask(command);
    }
    return h("button", { class: "button", onclick }, label);
  }
  async function leave() {
    dialog.close();
    if (!canLoseOnTime(snapshot) || (await confirmLeaving(leaveLabel, witnessOf(snapshot))))
      onLeave?.();
  }
  function giveUp() {
    dialog.close();
    giveUpWitness(snapshot, ask);
  }
  const them = opponentOf(snapshot);
  const playing = snapshot.you !== null && isUnderWay(snapshot);
  const inGame = playing && snapshot.stage === "playing";
  const dialog = openDialog(
    "Match",
    h(
      "div",
      { class: "match-menu" },
      inGame &&
        snapshot.draw_offer === null &&
        !snapshot.queued &&
        grave("Offer a draw", `The whole match is a draw if ${them} accepts.`, {
          type: "offer-draw",
        }),
      inGame &&
        snapshot.terms.best_of > 1 &&
        grave("Concede this game", `${them} wins this game of the match.`, {
          type: "concede",
        }),
      playing &&
        grave("Resign the match", `${them} wins the match. This cannot be undone.`, {
          type: "resign",
        }),
      // A witness can also answer, and yet never rule on a claim.
      snapshot.witness?.is_bound &&
        snapshot.witness.can_dismiss &&
        !snapshot.terms.tournament &&
        h("button", { class: "button", onclick: giveUp }, "Give up the witness"),
      logPath && saveButton("Save the log so far", logPath),
      onLeave && h("button", { class: "button", onclick: leave }, leaveLabel),
      snapshot.you !== null && renderAlertChoices(),
      inviteField("An invite for spectators", snapshot.watch_invite),
      snapshot.link === "down" &&
        inviteField(`If ${them} cannot find you again, send them this`, snapshot.invite),
    ),
  );
}
