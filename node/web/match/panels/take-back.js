// The Undo button, the opponent's answer to it, and what became of a request.
import { askWhich } from "../../shell/ask.js";
import { h } from "../../shell/dom.js";
import { toast } from "../../shell/overlay.js";
import { counted } from "../../shell/words.js";
import { patch } from "../board/patch.js";
import { opponentOf, sentences } from "../names.js";
import { isUnderWay } from "../result.js";
import { canBeUndone, withoutUndone } from "../undone.js";
import { notice, tonedNotice } from "./notice.js";

/** @import { Ask, Snapshot, Undo } from "../types.js" */

const MOST_LISTED = 6;
const NOTHING_TO_UNDO =
  "Nothing can be undone now. No take-back crosses a draw, a shuffle or a roll.";

/**
 * What a take-back undoes, and what it cannot.
 * @param {Snapshot} snapshot
 * @param {Undo} undo
 */
function describe({ history }, { target, known }) {
  const lines = withoutUndone(history).filter(
    (line) => line.seq >= target && line.kind !== "phase" && canBeUndone(line),
  );
  const texts = lines.map(({ text }) => text);
  if (lines[0]?.seq !== target) texts.unshift("A pass, or another move that shows nothing");
  const rest = texts.splice(MOST_LISTED).length;
  if (rest) texts.push(`and ${counted(rest, "more line")} of the history`);
  const seen = known.length
    ? `Both players will still know of ${known.map(({ name }) => name).join("; ")}.`
    : "It has shown no hidden card.";
  return `This is undone:\n${texts.map((text) => `• ${text}\n`).join("")}\n${seen}`;
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
function announce(before, after) {
  const [was, is] = [before.take_backs, after.take_backs];
  const done = after.history.findLast((line) => line.undoes !== undefined);
  if (done && done.seq >= before.events) {
    if (after.talk.peer !== "practice") toast(`${done.text}.`, "good");
  } else if (was?.to_answer && !is?.to_answer && after.events > before.events)
    toast("The request for a take-back has lapsed: the game moved on.");
}

/** @param {Ask} ask */
export function createTakeBack(ask) {
  /** @type {Snapshot} */
  let latest;
  const notices = h("div", { class: "match-status" });
  const button = h(
    "button",
    {
      class: "button small undo",
      title: "Take back your last play (Ctrl+Z)",
      "aria-keyshortcuts": "Control+Z",
      onclick: (click) => click.detail > 1 || request(),
    },
    "Undo",
  );

  /** @returns {Promise<unknown>} */
  async function request() {
    const undo = latest.take_backs?.possible;
    if (!undo) return latest.take_backs?.asked || toast(NOTHING_TO_UNDO);
    const { prompt, talk } = latest;
    // With a play half built, the player may have meant only that.
    if (talk.peer !== "practice" || prompt?.can_cancel) {
      const text = describe(latest, undo);
      const aside = prompt?.can_cancel
        ? "To drop only the play that you are building, press Cancel in the bar instead."
        : sentences(`${opponentOf(latest)} may refuse. Asking stops no clock.`);
      const title = "Undo your last signed play?";
      if (!(await askWhich(title, `${text}\n${aside}`, [["Ask to undo", "primary"]]))) return;
      const now = latest.take_backs?.possible;
      if (now?.target !== undo.target) return toast("That can no longer be undone.", "warn");
      if (describe(latest, now) !== text) return request();
    }
    await ask({ type: "take-back", target: undo.target });
  }

  /** @returns {Promise<unknown>} */
  async function answer() {
    const undo = latest.take_backs?.to_answer;
    if (!undo) return;
    const text = describe(latest, undo);
    const pressed = await askWhich("Allow the take-back?", text, [
      ["Refuse", ""],
      ["Allow", "primary"],
    ]);
    const now = latest.take_backs?.to_answer;
    if (!pressed) return;
    if (!now) return toast("That request is no longer open.", "warn");
    // Nobody consents to more than they have read.
    if (describe(latest, now) !== text) return answer();
    await ask({ type: "answer-take-back", target: now.target, grant: pressed === "Allow" });
  }

  /** A notice can appear under a finger, so its button only opens the question. */
  function renderNotices() {
    const [{ take_backs, talk }, them] = [latest, opponentOf(latest)];
    if (!take_backs || !isUnderWay(latest)) return null;
    const { to_answer, asked, failure } = take_backs;
    return [
      to_answer && notice(`${them} asks to take back a play.`, ["Answer…", answer]),
      asked &&
        talk.peer !== "practice" &&
        tonedNotice("", `You have asked for a take-back. Waiting for ${them}…`),
      failure === "refused" && notice(`${them} refused the take-back.`),
      failure === "lapsed" && notice("Your request for a take-back has lapsed: the game moved on."),
    ];
  }

  return {
    notices,
    button,

    /** @param {Snapshot} snapshot */
    update(snapshot) {
      if (latest && isUnderWay(snapshot)) announce(latest, snapshot);
      latest = snapshot;
      button.hidden = !snapshot.take_backs || !isUnderWay(snapshot);
      // It keeps the focus, and a press on it can still be explained.
      button.ariaDisabled = String(!snapshot.take_backs?.possible);
      patch(notices, h("div", {}, renderNotices()));
    },
  };
}
