// Keeps the site and its data in this browser, and offers a newer build when no match is open.
import { get } from "../../web/shell/api.js";
import { h } from "../../web/shell/dom.js";
import { button } from "../../web/shell/forms.js";
import { scripts } from "./scripts.js";

const isInLobby = () => location.hash.length <= "#/".length;

/** @param {ServiceWorkerRegistration} registration */
function offerUpdates(registration) {
  async function update() {
    if ((await get("sittings")).length > 0) throw new Error("Finish or close your matches first.");
    registration.waiting?.postMessage("take over");
  }
  const offer = h(
    "p",
    { class: "notice good outage", role: "status" },
    "A new version of facedown is ready. ",
    button("Update", update, "small"),
  );
  async function review() {
    const isReady = registration.waiting && navigator.serviceWorker.controller;
    if (isReady && (await get("sittings")).length === 0 && isInLobby()) document.body.append(offer);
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
