// The host's further terms: a witness, a time bank and take-backs.

import { fill, h } from "../shell/dom.js";
import { button, checkbox, field, select, wordsIn } from "../shell/forms.js";
import { about, addWitness, prefer } from "../shell/node.js";
import { causeOf, openDialog } from "../shell/overlay.js";
import { renderWitnessPurpose } from "../shell/witness.js";
import { bankLength, duration, keyStart, witnessTitle } from "../shell/words.js";

/** Each bank, and what a play adds to it, in seconds. */
const BANKS = new Map([
  [300, 2],
  [600, 3],
  [1200, 5],
  [2400, 10],
]);
const SUGGESTED_BANK = 1200;

/** As the node takes them. A witness that is no longer saved is no longer chosen. */
export function chosenOptions() {
  const { witness, bank_seconds = null, take_backs = true } = about.preferences;
  return {
    witness: about.witnesses.find(({ key }) => key === witness)?.key ?? null,
    bank_seconds,
    increment_seconds: BANKS.get(bank_seconds ?? 0) ?? 0,
    take_backs,
  };
}

/** @param {(key: string) => void} choose */
function renderAdding(choose) {
  const problem = h("p", { class: "notice bad", role: "alert", hidden: true });
  const address = h("input", {
    class: "input code",
    spellcheck: "false",
    autocapitalize: "none",
    placeholder: "/dns/example.org/tcp/4001/p2p/…",
    required: true,
  });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const typed = wordsIn(address);
    try {
      await addWitness(typed);
      // The node may spell the rest of an address in its own way, but not the id at its end.
      const id = typed[0]?.split("/").at(-1);
      const added = about.witnesses.find(({ addresses }) => id && addresses[0].endsWith(id));
      if (added) choose(added.key);
      address.value = "";
      problem.hidden = true;
    } catch (error) {
      problem.textContent = causeOf(error);
      problem.hidden = false;
    }
  }
  const add = h("button", { class: "button" }, "Add");
  const form = h(
    "form",
    { class: "invite", onsubmit },
    field("A new witness’s address", address),
    add,
  );
  return { form, problem, isTyped: () => wordsIn(address).length > 0 };
}

/** @param {() => void} changed */
function openOptions(changed) {
  const [witnessField, bankField] = [h("div"), h("div")];

  function showWitnesses() {
    /** @type {[string | null, string][]} */
    const saved = about.witnesses.map((witness) => [
      witness.key,
      witnessTitle(witness) + (witness.is_in_reach ? "" : " (out of reach from here)"),
    ]);
    const list = select([[null, "No witness"], ...saved], chosenOptions().witness, chooseWitness);
    fill(witnessField, field("Witness", list));
  }

  function showBanks() {
    /** @type {[number | null, string][]} */
    const banks = [...BANKS].map((bank) => [bank[0], bankLength(...bank)]);
    const list = select([[null, "No bank"], ...banks], chosenOptions().bank_seconds, (seconds) =>
      prefer({ bank_seconds: seconds }),
    );
    fill(bankField, field("Time bank, for the whole match", list));
  }

  /** @param {string | null} witness */
  function chooseWitness(witness) {
    prefer({ witness });
    // With only a limit on each move, a loser could still stall for hours.
    if (witness && !chosenOptions().bank_seconds) prefer({ bank_seconds: SUGGESTED_BANK });
    showBanks();
  }

  const adding = renderAdding((key) => {
    chooseWitness(key);
    showWitnesses();
  });
  // An address that was pasted but not added would otherwise be lost without a word.
  const done = () => (adding.isTyped() ? adding.form.requestSubmit() : dialog.close());
  showWitnesses();
  showBanks();
  const dialog = openDialog(
    "More terms",
    h(
      "div",
      { class: "column settings" },
      witnessField,
      renderWitnessPurpose(),
      adding.form,
      adding.problem,
      bankField,
      checkbox(
        "Allow take-backs",
        chosenOptions().take_backs,
        (take_backs) => prefer({ take_backs }),
        "A play is undone only if the other player agrees.",
      ),
      h("p", { class: "muted" }, "A friend on facedown 0.1.0 can join only with all three off."),
      h("div", { class: "actions" }, button("Done", done, "primary")),
    ),
  );
  dialog.addEventListener("close", changed);
}

/** What is chosen, and the way to change it. */
export function renderOptions() {
  const summary = h("p", { class: "muted" });
  function show() {
    const { witness, bank_seconds, take_backs } = chosenOptions();
    summary.textContent = [
      witness ? `Witness ${keyStart({ key: witness })}` : "No witness",
      bank_seconds ? `${duration(bank_seconds)} each` : "no bank",
      take_backs ? "take-backs" : "no take-backs",
    ].join(", ");
  }
  show();
  const change = button("More terms…", () => openOptions(show), "small");
  return h("div", { class: "way-options" }, summary, change);
}
