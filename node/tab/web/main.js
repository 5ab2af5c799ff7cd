// Starts the node in this browser, and then the same page that the program serves.
import { get } from "../../web/shell/api.js";
import { fill, h } from "../../web/shell/dom.js";
import { button } from "../../web/shell/forms.js";
import { link } from "../../web/shell/router.js";
import { client } from "./carrier.js";
import { keepOffline } from "./offline.js";

/** How long another tab's node may take to say that it is there. */
const ANSWER_MS = 3000;
/** How often a tab in view asks again, since the tab that has the node may fall asleep. */
const ASK_AGAIN_MS = 5000;
/** How long a hidden tab has to save what was typed, before it rests. */
const LINGER_MS = 1000;
const ASLEEP =
  "facedown is open in another tab or window of this browser, which is asleep or still loading. " +
  "Go to that one, or close it.";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const asleep = h("p", { class: "notice warn outage", role: "alert" }, ASLEEP);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let doubting;

/** @param {string} why */
function showFailure(why) {
  const pane = h(
    "section",
    { class: "panel pane" },
    h("h1", {}, "facedown cannot run here"),
    h("p", { class: "notice bad", role: "alert" }, why.charAt(0).toUpperCase() + why.slice(1)),
    h("p", { class: "muted" }, "Nothing is signed until it has been stored."),
    h(
      "div",
      { class: "actions" },
      button("Try again", () => location.reload(), "primary"),
    ),
  );
  fill(document.body, h("main", { class: "centred" }, pane));
}

function wake() {
  clearTimeout(doubting);
  if (!client.isHome) doubting = setTimeout(() => document.body.append(asleep), ANSWER_MS);
  client.wake();
}

async function hasAnythingOpen() {
  const isRunning = (/** @type {{ open: number | null }} */ row) => row.open !== null;
  return (await get("sittings")).length > 0 || (await get("tournaments")).some(isRunning);
}

/** A phone freezes a hidden tab with its locks held, which would shut out the tab of a new link. */
async function restIfUnused() {
  const isUnused = () => document.hidden && !/^#\/(match|replay|tournament)/.test(location.hash);
  if (!isUnused() || (client.isHome && (await hasAnythingOpen()))) return;
  if (isUnused() && client.isIdle) client.rest();
}

/** Whoever opens the site in the middle of a match has come back for it. */
async function returnToMatch() {
  const [newest] = await get("sittings");
  if (newest && client.isHome && !location.hash)
    history.replaceState(null, "", link("match", newest.id));
}

async function begin() {
  for (const type of ["starting", "running", "failed"])
    client.addEventListener(type, () => (clearTimeout(doubting), asleep.remove()));
  client.addEventListener("failed", () => showFailure(client.failure));
  document.addEventListener("visibilitychange", () =>
    document.hidden ? setTimeout(restIfUnused, LINGER_MS) : wake(),
  );
  // A frozen tab would keep its lock. Not every browser says so first.
  document.addEventListener("freeze", () => client.rest());
  document.addEventListener("resume", wake);
  setInterval(() => document.hidden || client.isHome || wake(), ASK_AGAIN_MS);
  wake();
  fill(app, h("main", { class: "centred" }, h("p", { role: "status" }, "Loading the table…")));
  await returnToMatch();
  await import("../../web/main.js");
  keepOffline();
}

// A static host may send no header that forbids frames.
if (top !== self)
  showFailure("This page does not run inside another. Open it in a tab of its own.");
else if (!isSecureContext) showFailure("This page needs an address that starts with https://.");
else begin();
