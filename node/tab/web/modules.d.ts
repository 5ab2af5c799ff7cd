// The constants that bundle.js gives each script.

declare module "build" {
  export const BUILD: string;
  export const FILES: Record<"wasm" | "botWorker" | "nodeWorker", string>;
  export const HASHES: Record<string, string>;
}
