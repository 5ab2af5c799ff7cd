// The sound and the system notification that call a player back, and the switches for them.
import { h } from "./dom.js";
import { checkbox } from "./forms.js";
import { about, prefer } from "./node.js";

/** Two rising notes: each one's pitch in hertz, and its start in seconds. */
const CHIME = [
  [660, 0],
  [880, 0.12],
];
const NOTE_SECONDS = 0.35;
const LOUDNESS = 0.15;

/** @type {AudioContext | undefined} */
let audio;

const wantsSound = () => about?.preferences.sound !== false;
const permission = () => ("Notification" in window ? Notification.permission : "missing");

/** Opening the sound device takes long enough to hold up a move, so a match does it beforehand. */
export function prepareAudio() {
  if (wantsSound() && "AudioContext" in window) audio ??= new AudioContext();
}

/** A browser lets sound start only from a click or a key. */
function wakeAudio() {
  prepareAudio();
  if (wantsSound() && audio?.state !== "running") audio?.resume().catch(() => {});
}
addEventListener("click", wakeAudio);
addEventListener("keydown", wakeAudio);

export function chime() {
  // Notes for a context that sleeps would all sound when it wakes.
  if (!wantsSound() || audio?.state !== "running") return;
  for (const [frequency, delay] of CHIME) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [
      new OscillatorNode(audio, { frequency }),
      new GainNode(audio, { gain: 0 }),
    ];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}

/**
 * Shows a system notification, if that is wanted and can be done.
 * @param {string} title
 * @param {string} body
 */
export function notify(title, body) {
  if (about.preferences.notify === false || permission() !== "granted") return undefined;
  try {
    const notification = new Notification(title, { body, silent: true });
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    // A phone's browser has the constructor, but lets only a service worker notify.
    return undefined;
  }
}

/** Whether the browser has yet to be asked. It forgets its answer when the page's port changes. */
export function needsPermission() {
  return about.preferences.notify !== false && permission() === "default";
}

/** Turns notifications on. Call it only from a click. */
export async function allowNotifications() {
  prefer({ notify: true });
  if (permission() === "default") await Notification.requestPermission();
}

export function renderAlertChoices() {
  const advice = h("small", { class: "muted", role: "status" });
  const advise = () =>
    (advice.textContent =
      about.preferences.notify && permission() !== "granted"
        ? "This browser has not allowed notifications for this page."
        : "");

  /** @param {boolean} sound */
  async function chooseSound(sound) {
    prefer({ sound });
    wakeAudio();
    await audio?.resume();
    chime();
  }

  /** @param {boolean} notify */
  async function chooseNotify(notify) {
    if (notify) await allowNotifications();
    else prefer({ notify });
    advise();
  }

  advise();
  const isNotifying = about.preferences.notify ?? permission() === "granted";
  return h(
    "div",
    { class: "alert-choices", role: "group", "aria-label": "When it is your move" },
    checkbox("Play a sound when it is my move", wantsSound(), chooseSound),
    permission() !== "missing" && [
      checkbox("Notify me when it is my move and I am away", isNotifying, chooseNotify),
      advice,
    ],
  );
}
