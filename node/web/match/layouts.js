// Each game's board.
import { astra } from "../astra/layout.js";
import { legions } from "../legions/layout.js";

export const LAYOUTS = { astra, legions };
