// Keeps the site and its data in this browser, and offers a newer build when no match is open.
import { get } from "../../web/shell/api.js";
import { h } from "../../web/shell/dom.js";
import { button } from "../../web/shell/forms.js";
import { matchLock } from "./messages.js";
import { scripts } from "./scripts.js";

const SETTLE_MS = 500;

const isInLobby = () => location.hash.length <= "#/".length;

/** A guided game is not among the node's matches, but the tab that shows it holds a lock. */
async function isPlaying() {
  const [matches, { held = [] }] = await Promise.all([get("sittings"), navigator.locks.query()]);
  return matches.length > 0 || held.some(({ name }) => name?.startsWith(matchLock("")));
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdates(registration) {
  async function update() {
    if (await isPlaying()) throw new Error("Finish or close your matches first.");
    registration.waiting?.postMessage("take over");
  }
  const offer = h(
    "p",
    { class: "notice good outage", role: "status" },
    "A new version of facedown is ready. ",
    button("Update", update, "small"),
  );
  async function review() {
    // The match that was just left gives up its lock a moment later.
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const isReady = registration.waiting && navigator.serviceWorker.controller;
    if (isReady && !(await isPlaying()) && isInLobby()) document.body.append(offer);
    else offer.remove();
  }
  const watch = () => registration.installing?.addEventListener("statechange", review);
  registration.addEventListener("updatefound", watch);
  addEventListener("hashchange", review);
  watch();
  review();
}

export function keepOffline() {
  // Firefox asks the player, so this waits for a first match, which there is a reason to keep.
  addEventListener(
    "hashchange",
    () => /^#\/match/.test(location.hash) && navigator.storage.persist?.(),
  );
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  let build = serviceWorker.controller;
  serviceWorker.addEventListener("controllerchange", () => {
    if (build) location.reload();
    build = serviceWorker.controller;
  });
  // Without it the site still works, online.
  serviceWorker.register(scripts.createScriptURL("service-worker.js")).then(offerUpdates, () => {});
}
