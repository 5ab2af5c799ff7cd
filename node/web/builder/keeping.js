// Keeps unsaved work: in the tab for a reload, and at the node for a closed tab or a restart.

import { get, request } from "../shell/api.js";
import { causeOf, toast } from "../shell/overlay.js";
import { Draft, listOf } from "./draft.js";

/** @import { Reading } from "../shell/node.js" */
/** @import { DraftState } from "./draft.js" */

/** @typedef {Reading & Pick<DraftState, "name" | "origin"> & { id: string }} Unsaved */

/** Tabs tell each other which drafts they have removed at the node. */
const removals = new BroadcastChannel("removed drafts");

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Each edit goes to the node under a new id, so that two tabs never write over each other's work.
 * Fires `kept` after each try.
 */
export class KeptDraft extends Draft {
  /** Why the node lacks the newest edit, if it does. */
  failure = "";
  #set;
  /**
   * What the node may be holding for this tab.
   * @type {string[]}
   */
  #ids = [];
  /** The last edit that the node has confirmed, as JSON. */
  #kept = "";
  #isBehind = false;
  /** @type {Promise<void> | null} */
  #sending = null;

  /** @param {string} set */
  constructor(set) {
    super();
    this.#set = set;
    this.addEventListener("change", () => {
      this.#isBehind = true;
      this.#remember();
      this.#sending ??= this.#catchUp();
    });
    // Another tab may have taken up this tab's draft, and then changed or discarded it.
    removals.addEventListener("message", ({ data: removed }) => {
      if (!this.#ids.some((id) => removed.includes(id))) return;
      this.#kept = "";
      this.change({});
    });
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk && (this.#sending || this.failure)) event.preventDefault();
    });
  }

  /** Goes on from this tab's own draft, or else from the newest that any tab left. */
  async restore() {
    const own = JSON.parse(sessionStorage.getItem(`draft-${this.#set}`) ?? "null");
    if (own?.state) {
      [this.#ids, this.#kept] = [own.ids, own.kept];
      return this.change(own.state);
    }
    const [newest] = await this.others();
    if (!newest) return;
    await this.resume(newest);
    toast("Your unsaved deck is as you left it.", "good");
  }

  /** The unsaved decks that are not in this tab, newest first. */
  async others() {
    /** @type {Unsaved[]} */
    const all = await get(`sets/${this.#set}/drafts`);
    return all.filter(({ id }) => !this.#ids.includes(id));
  }

  /**
   * Turns to another unsaved deck. The present one stays at the node.
   * @param {Unsaved} other
   */
  async resume(other) {
    await this.#sending;
    if (this.failure && this.isAtRisk) throw new Error(this.failure);
    this.state = { ...listOf(other), name: other.name, origin: other.origin, unsaved: true };
    [this.#ids, this.#kept] = [[other.id], JSON.stringify(this.#edit)];
    this.change({});
  }

  get #edit() {
    const { name, origin } = this.state;
    return this.isAtRisk ? { name, origin, content: this.content } : null;
  }

  #remember() {
    const own = { state: this.state, ids: this.#ids, kept: this.#kept };
    sessionStorage.setItem(`draft-${this.#set}`, JSON.stringify(own));
  }

  async #catchUp() {
    while (this.#isBehind) {
      this.#isBehind = false;
      this.failure = await this.#send().then(() => "", causeOf);
    }
    this.#sending = null;
    this.dispatchEvent(new Event("kept"));
  }

  async #send() {
    const [replaces, edit] = [this.#ids, this.#edit];
    if (JSON.stringify(edit) === this.#kept) return;
    this.#kept = "";
    if (edit) {
      const id = newId();
      // The request may arrive although its answer does not.
      this.#ids = [...replaces, id];
      this.#remember();
      await request("PUT", `sets/${this.#set}/drafts/${id}`, { ...edit, replaces });
    } else {
      for (const id of replaces) await request("DELETE", `drafts/${id}`);
    }
    removals.postMessage(replaces);
    this.#ids = this.#ids.filter((id) => !replaces.includes(id));
    this.#kept = JSON.stringify(edit);
    this.#remember();
  }
}

/** @type {Map<string, KeptDraft>} */
const drafts = new Map();

/**
 * This tab's draft for a set.
 * @param {string} set
 */
export async function draftFor(set) {
  let draft = drafts.get(set);
  if (!draft) {
    drafts.set(set, (draft = new KeptDraft(set)));
    await draft.restore().catch((error) => toast(causeOf(error), "bad"));
  }
  return draft;
}
