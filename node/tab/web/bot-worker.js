// One bot's thinking, where it holds up neither the page nor the network.
import { initSync, TabMind } from "bindings";

/** @type {TabMind} */
let mind;

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    mind = new TabMind();
  } else {
    postMessage(mind.think(data));
  }
};
