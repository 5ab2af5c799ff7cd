// The witness that an offer names, and the guest's choice to trust it.

import { h } from "../shell/dom.js";
import { checkbox } from "../shell/forms.js";
import { addWitness } from "../shell/node.js";
import { witnessTitle } from "../shell/words.js";

/** @typedef {import("../shell/node.js").Witness & { is_trusted: boolean }} OfferedWitness */

const TRUST =
  "Whoever runs out of time or walks away loses. It is trusted with time only, and sees what a " +
  "spectator sees. A dishonest one could help your opponent to call you late.";
const NO_ADDRESS =
  "You cannot sit down: the host had not reached this witness, so the invite does not say where " +
  "it is. Ask them for a new invite.";
const PRIVATE_AUDIT = " After the match it alone sees your deck, and vouches for the result.";

/**
 * @param {OfferedWitness} witness
 * @param {boolean} hasPrivateAudit
 */
export function createOfferedWitness(witness, hasPrivateAudit) {
  let [isTrusted, isRemembered] = [witness.is_trusted, false];
  const trust = checkbox("Trust this witness with the time", false, (is) => (isTrusted = is));
  const remember = checkbox("Remember it for later matches", false, (is) => (isRemembered = is));
  const choice = isTrusted
    ? h("p", {}, "✓ It is one that you trust.")
    : h("div", { class: "terms" }, trust, remember);
  const hasAddress = witness.addresses.length > 0;
  const element = h(
    "section",
    { class: ["notice offered-witness", !isTrusted && "warn"], "aria-label": "Witness" },
    h(
      "p",
      {},
      h("b", {}, "The witness ", h("bdi", {}, witnessTitle(witness)), " keeps the time. "),
      TRUST,
      hasPrivateAudit && PRIVATE_AUDIT,
      h("code", { class: "key" }, witness.key),
    ),
    hasAddress ? choice : h("p", { class: "notice bad" }, NO_ADDRESS),
  );
  return {
    element,

    /** Gives its key for an acceptance, and fails unless the guest trusts it. */
    async settle() {
      if (!hasAddress) throw new Error(NO_ADDRESS);
      if (!isTrusted) {
        trust.control?.focus();
        throw new Error("To play, tick “Trust this witness with the time”. Otherwise decline.");
      }
      if (isRemembered) await addWitness(witness.addresses);
      return witness.key;
    },
  };
}
