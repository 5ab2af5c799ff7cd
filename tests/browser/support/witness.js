// A real witness on loopback.
import { LOOPBACK, run } from "./nodes.js";

export async function startWitness(t) {
  const node = run(t, ["witness", ...LOOPBACK]);
  return { ...node, address: (await node.next("witness")).address };
}
