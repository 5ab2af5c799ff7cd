// The page's policy lets it start only the scripts that are named here.
import { FILES } from "build";

const OURS = [FILES.nodeWorker, "service-worker.js"];

/** @type {{ createScriptURL(name: string): any }} */
const rules = {
  createScriptURL(name) {
    if (!OURS.includes(name)) throw new TypeError(`${name} is not one of this site's scripts`);
    return name;
  },
};

export const scripts =
  /** @type {any} */ (globalThis).trustedTypes?.createPolicy("facedown", rules) ?? rules;
