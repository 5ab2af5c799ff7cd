// Real facedown processes, on loopback only. Each is stopped when its test ends.
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const LOOPBACK = ["--listen", "/ip4/127.0.0.1/tcp/0"];

export const BINARY = process.env.FACEDOWN ?? join(REPOSITORY, "target/debug/facedown");
const scratch = mkdtempSync(join(tmpdir(), "facedown-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function freshFolder() {
  return mkdtempSync(join(scratch, "home-"));
}

/** Runs `facedown --json ARGS`, after any words of `place`. `next(type)` gives its next line of that type. */
export function run(t, args, home = freshFolder(), place = []) {
  const [program, ...words] = [...place, BINARY, "--home", home, "--json", ...args];
  const child = spawn(program, words);
  const exited = once(child, "exit");
  const lines = on(createInterface(child.stdout), "line", { close: ["close"] });
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));

  async function next(type) {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const object = JSON.parse(line.value[0]);
      if (object.type === type) return object;
    }
    throw new Error(`facedown ${args.join(" ")} ended without a ${type} line: ${complaints}`);
  }

  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  t.after(kill);
  return {
    home,
    next,
    kill,
    exited,
    complaints: () => complaints,
    pause: () => child.kill("SIGSTOP"),
  };
}

/** A node that serves the table: plain `facedown`, or `host`, `join`, `replay` and so on. */
export async function startTable(t, args = [], home = freshFolder()) {
  const node = run(t, [...args, "--no-open", ...LOOPBACK], home);
  return { ...node, url: (await node.next("table")).url };
}
