// Shows the questions of scenarios on the real page. The program words each as it would in a match,
// and the page gets it in place of the state of a real one.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, freshFolder, REPOSITORY } from "./nodes.js";
import { seatAgainstBot } from "./player.js";

const MATCH_STATE = /\/api\/sittings\/\d+\?after=(\d+)/;

/** Every decision in a game's scenarios that use the built-in cards' faces. */
export function scenarioPrompts(game) {
  const folder = join(REPOSITORY, "engine/scenarios", game);
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".scenario"))
    .map((name) => join(folder, name))
    .filter((file) => !/^(cards:|CardSet)/m.test(readFileSync(file, "utf8")))
    .sort();
  const args = ["--home", freshFolder(), "--json", "scenario", "--quiet", "--prompts", ...files];
  const lines = execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  const objects = lines.trim().split("\n").map(JSON.parse);
  return objects.filter(({ type }) => type === "prompt");
}

/**
 * A player whose page shows what it is given. `show(first, ...later)` puts up the first decision,
 * and each answer brings the next; `answers` has the labels of those given since.
 */
export async function stage(t, game, options) {
  const player = await seatAgainstBot(t, game, ["--bot", "random"], options);
  const { page } = player;
  await player.question();
  const [response] = await Promise.all([page.waitForResponse(MATCH_STATE), page.reload()]);
  const real = await response.json();
  const changes = new EventTarget();
  let [state, coming, lines] = [real, [], 0];
  const answers = [];

  function advance() {
    const { you, view, prompt, history } = coming.shift();
    const revision = state.revision + 1;
    const told = history.map((line) => ({ ...line, index: lines++, game: 1, turn: view.turn }));
    const asked = { ...prompt, id: revision };
    const snapshot = { ...real.snapshot, you, view, prompt: asked, history: told, draft: [] };
    state = { ...real, revision, snapshot: { ...snapshot, turn: view.turn, waiting: null } };
    changes.dispatchEvent(new Event("change"));
  }

  await page.route(MATCH_STATE, async (route) => {
    const seen = Number(MATCH_STATE.exec(route.request().url())[1]);
    if (seen >= state.revision)
      await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
    await route.fulfill({ json: state });
  });
  await page.route(/\/commands$/, (route) => {
    answers.push(state.snapshot.prompt.choices[route.request().postDataJSON().choice]?.label);
    if (coming.length) advance();
    return route.fulfill({ json: state.revision });
  });
  await page.reload();

  async function show(...decisions) {
    coming = decisions;
    answers.length = 0;
    advance();
    await page.locator(`.match[data-prompt="${state.revision}"]`).waitFor();
  }
  return { player, page, show, answers };
}
