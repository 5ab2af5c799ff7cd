// This tab's line to the site's node, which runs in this tab's worker or in another's.
import { FILES } from "build";
import { COMMON_CHANNEL, replyChannel } from "./messages.js";
import { scripts } from "./scripts.js";

/** @import { Common, Reply, Report, Request } from "./messages.js" */

/** @typedef {{ request: Request, run?: string, settle(reply?: Reply): void }} Pending */

/**
 * It sends the events `starting`, `running` and `failed`.
 * Each tab has a worker that waits its turn, so the node moves on when its tab closes.
 */
export class Client extends EventTarget {
  #tab = crypto.randomUUID();
  #common = new BroadcastChannel(COMMON_CHANNEL);
  #replies = new BroadcastChannel(replyChannel(this.#tab));
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} */
  #run;
  /** Whether the node is in this tab's own worker. */
  isHome = false;
  /** Why the node stopped. */
  failure = "";

  constructor() {
    super();
    this.#common.onmessage = (/** @type {MessageEvent<Common>} */ { data }) => {
      if (data.type === "running") this.#follow(data.run);
    };
    this.#replies.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) =>
      this.#pending.get(data.id)?.settle(data);
  }

  get isIdle() {
    return this.#pending.size === 0;
  }

  /** Has a worker wait its turn, and asks whether the node runs already. */
  wake() {
    this.#common.postMessage({ type: "hello" });
    if (this.#worker || this.failure) return;
    this.#worker = new Worker(scripts.createScriptURL(FILES.nodeWorker));
    this.#worker.onerror = ({ message }) => this.#fail(message ?? "A file of the site is missing.");
    this.#worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if (data.type === "failed") return this.#fail(data.why);
      this.isHome = true;
      this.#follow(undefined);
      this.dispatchEvent(new Event("starting"));
    };
  }

  /** Ends this tab's worker, and with it any node that it runs. */
  rest() {
    this.#worker?.terminate();
    if (this.isHome) this.#follow(undefined);
    [this.#worker, this.isHome] = [undefined, false];
  }

  /**
   * Waits for a node if there is none. It gives nothing if the node that was asked has stopped.
   * @param {Request} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply | undefined>}
   */
  ask(request, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      const abort = () => (this.#pending.delete(id), reject(signal?.reason));
      const settle = (/** @type {Reply | undefined} */ reply) => {
        signal?.removeEventListener("abort", abort);
        this.#pending.delete(id);
        resolve(reply);
      };
      signal?.addEventListener("abort", abort);
      this.#pending.set(id, { request, settle });
      this.#send();
    });
  }

  /** @param {string} why */
  #fail(why) {
    this.failure ||= why;
    this.rest();
    this.dispatchEvent(new Event("failed"));
  }

  /** @param {string | undefined} run */
  #follow(run) {
    this.#run = run;
    for (const pending of this.#pending.values()) {
      if (!pending.run || pending.run === run) continue;
      // Only a question can safely be put twice.
      if (pending.request.method === "GET") pending.run = undefined;
      else pending.settle();
    }
    this.#send();
    if (run) this.dispatchEvent(new Event("running"));
  }

  #send() {
    const [run, tab] = [this.#run, this.#tab];
    for (const [id, pending] of this.#pending) {
      if (pending.run || !run) continue;
      pending.run = run;
      this.#common.postMessage({ type: "request", run, tab, id, request: pending.request });
    }
  }
}
