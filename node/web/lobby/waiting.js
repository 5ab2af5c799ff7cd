// The screens before a match begins: connecting, the host's offer, and the empty seat.

import { hostOf, sentences } from "../match/names.js";
import { whyUnstarted } from "../match/witness.js";
import { request } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { button, field } from "../shell/forms.js";
import { about, saveName } from "../shell/node.js";
import { isRepeat } from "../shell/repeat.js";
import { bankLength, counted, clockLength, keyStart, matchLength } from "../shell/words.js";
import { chosenDeck, renderDeckShelf } from "./decks.js";
import { mountInvite } from "./invite.js";
import { createOfferedWitness } from "./offered-witness.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { CardSet, Deck } from "../shell/node.js" */
/** @import { Command, Snapshot, Terms } from "../match/types.js" */

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} key
 * @property {Terms} terms
 * @property {string[]} card_differences
 * @property {import("./offered-witness.js").OfferedWitness | null} witness
 */

/** What an offer calls a host who gave no name. */
const UNNAMED_HOST = "host";
const KEPT_HERE =
  "This browser keeps the match, so you can come back to it. A private window forgets it when closed.";

const NEEDS_NEWER =
  "A friend on facedown 0.1.0 cannot join. For them, turn everything off under “More terms…”.";

/** A press this soon after another in the same place was meant for the last screen. */
const UNSEEN_MS = 1200;
const SHOWN_DIFFERENCES = 8;

/**
 * @param {string} label
 * @param {() => unknown} leave
 * @param {string} [look]
 */
function leaveButton(label, leave, look) {
  const element = button(label, leave, look);
  const dropRepeat = (/** @type {MouseEvent} */ click) =>
    isRepeat(click, UNSEEN_MS) && click.stopImmediatePropagation();
  element.addEventListener("click", dropRepeat, { capture: true });
  return element;
}

/** @param {string[]} differences */
function renderDifferences(differences) {
  const items = differences.map((difference) => h("li", {}, difference));
  const rest = items.splice(SHOWN_DIFFERENCES);
  const more = h("summary", {}, `And ${counted(rest.length, "more difference")}`);
  return (
    items.length > 0 &&
    h(
      "section",
      { class: "card-differences", "aria-label": "How the cards differ" },
      h("ul", {}, items),
      rest.length > 0 && h("details", {}, more, h("ul", {}, rest)),
    )
  );
}

/** @param {string} text */
export function renderProgress(text) {
  return h("p", { class: "progress", role: "status" }, h("span", { class: "spinner" }), text);
}

/**
 * @param {Child} title
 * @param {...Child} content
 */
export function renderPane(title, ...content) {
  const pane = h("section", { class: "panel pane" }, h("h1", {}, title), ...content);
  return h("main", { class: "centred waiting" }, pane);
}

/**
 * @param {CardSet} set
 * @param {Terms} terms
 */
function renderTerms(set, terms) {
  const { clock_seconds: clock, bank_seconds: bank, witness, opponent, label } = terms;
  const facts = [
    set.title,
    matchLength(terms.best_of),
    (clock || !bank) && clockLength(clock),
    bank && bankLength(bank, terms.increment_seconds),
    witness && `Witness ${keyStart({ key: witness })}`,
    terms.private_audit && "Private audits",
    terms.take_backs && "Take-backs",
    opponent && `Only for key ${keyStart({ key: opponent })}`,
    terms.spectators ? "Spectators allowed" : "No spectators",
    label && h("span", {}, "Labelled “", h("bdi", {}, label), "”"),
  ];
  return h(
    "ul",
    { class: "plain-list terms", "aria-label": "Terms" },
    facts.filter(Boolean).map((fact) => h("li", { class: "badge" }, fact)),
    terms.custom_cards && h("li", { class: "badge warn" }, "⚠ Custom cards"),
  );
}

/**
 * @param {string} progress
 * @param {() => unknown} leave
 */
export function renderConnecting(progress, leave) {
  const actions = h("div", { class: "actions" }, leaveButton("Cancel", leave));
  return renderPane("Connecting", renderProgress(progress), actions);
}

/**
 * @param {string} id The open match.
 * @param {Offer} offer
 * @param {CardSet} set
 * @param {Deck[]} decks
 * @param {() => unknown} leave
 */
export function renderOffer(id, offer, set, decks, leave) {
  // Whoever comes by a link has seen neither the lobby nor its settings.
  const isNewcomer = !about.settings.name;
  const name = h("input", { class: "input", autocomplete: "nickname" });
  const offered = offer.witness && createOfferedWitness(offer.witness, offer.terms.private_audit);
  async function accept() {
    const witness = await offered?.settle();
    if (name.value.trim()) await saveName(name.value.trim());
    await request("POST", `sittings/${id}/accept`, { deck: chosenDeck(set, decks), witness });
  }
  return renderPane(
    [h("bdi", {}, offer.name === UNNAMED_HOST ? "Someone" : offer.name), " invites you to play"],
    h(
      "p",
      { class: "muted" },
      "Anyone can take any name. This host's key is",
      h("code", { class: "key" }, offer.key),
    ),
    renderTerms(set, offer.terms),
    offered?.element,
    offer.terms.custom_cards &&
      h(
        "p",
        { class: "notice warn" },
        `The host wrote or changed this set of ${counted(set.cards.length, "card")}, so a card ` +
          "may not do what its name suggests. “Build a deck” shows every card.",
      ),
    renderDifferences(offer.card_differences),
    renderDeckShelf(set, decks),
    isNewcomer && field("Your name, if you like", name),
    isNewcomer && about.in_browser && h("p", { class: "muted" }, KEPT_HERE),
    h(
      "div",
      { class: "actions" },
      leaveButton("Decline", leave, "large"),
      button("Accept and play", accept, "primary large"),
    ),
  );
}

/**
 * A spectator's wait for the players to sit down.
 * @param {CardSet} set
 * @param {Snapshot} snapshot
 * @param {() => unknown} leave
 */
export function renderEarlySpectator(set, snapshot, leave) {
  const [host, { terms, link }] = [hostOf(snapshot), snapshot];
  const news =
    link === "down"
      ? `${host} has closed the table, or is out of reach. You watch on if they come back.`
      : `${host} is waiting for an opponent. You will see the match from its first move.`;
  return renderPane(
    "The match has not begun",
    renderTerms(set, terms),
    h(
      "div",
      { class: "spread" },
      renderProgress(sentences(news)),
      leaveButton("Stop watching", leave),
    ),
  );
}

/**
 * The wait for the other player to sit down.
 * @param {HTMLElement} root
 * @param {CardSet} set
 * @param {Snapshot} first
 * @param {object} actions
 * @param {(command: Command) => Promise<unknown>} actions.send
 * @param {() => unknown} actions.leave
 * @param {() => unknown} actions.widen Hosts again, over the internet.
 */
export function mountInviting(root, set, first, { send, leave, widen }) {
  const player = mountInvite("Send this invite to your opponent", true);
  const spectator = mountInvite("Invite for spectators", false);
  const caution = h("p");
  const remedy =
    !about.reach.internet && !about.in_browser && button("Host over the internet", widen);
  const warning = h("div", { class: "notice warn spread" }, caution, remedy);
  const unstarted = h("p", { class: "notice bad", role: "alert" });
  const oldVersion = h("p", { class: "muted" }, NEEDS_NEWER);
  const { take_backs, bank_seconds, witness } = first.terms;
  const knocks = h("ul", { class: "plain-list column", "aria-live": "polite" });
  const progress = h("div");
  let knocking = "";
  fill(
    root,
    renderPane(
      "Waiting for an opponent",
      renderTerms(set, first.terms),
      player.element,
      spectator.element,
      Boolean(take_backs || bank_seconds || witness) && oldVersion,
      unstarted,
      warning,
      knocks,
      h("div", { class: "spread" }, progress, leaveButton("Close the table", leave)),
    ),
  );

  /** @param {{ key: string, name: string }} knock */
  function renderKnock({ key, name }) {
    const answer = (/** @type {boolean} */ admit) => () => send({ type: "approve", key, admit });
    return h(
      "li",
      { class: "notice spread" },
      h("p", {}, h("bdi", {}, name), " asks to sit down.", h("code", { class: "key" }, key)),
      button("Turn away", answer(false)),
      button("Let in", answer(true), "primary"),
    );
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    player.update(snapshot.invite);
    spectator.update(snapshot.watch_invite);
    const trouble = whyUnstarted(snapshot);
    unstarted.hidden = !trouble;
    if (unstarted.textContent !== trouble) unstarted.textContent = trouble;
    warning.hidden = !snapshot.warning;
    caution.textContent = `⚠ ${snapshot.warning}`;
    knocks.hidden = snapshot.knocks.length === 0;
    if (knocking !== JSON.stringify(snapshot.knocks))
      fill(knocks, snapshot.knocks.map(renderKnock));
    knocking = JSON.stringify(snapshot.knocks);
    const usual = snapshot.invite ? "The match starts when they accept." : snapshot.progress;
    const isReading = snapshot.link !== "down";
    const news = isReading ? "Someone is reading your terms." : (usual ?? "Making an invite…");
    fill(progress, renderProgress(news));
  }
  return { update, destroy() {} };
}
