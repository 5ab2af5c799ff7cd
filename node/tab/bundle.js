// `node bundle.js BINDINGS FOLDER` puts the page, the workers and the module into a static folder.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";

const [bindings, folder] = process.argv.slice(2).map((path) => resolve(path));
const HERE = import.meta.dirname;
const PAGE = join(HERE, "../web");
const BACKGROUND = "#080d14";
const ICON_PIXELS = 192;
/** The page only draws: its worker has the module and the network. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types facedown",
].join("; ");

/** @type {Map<string, Uint8Array>} */
const files = new Map();

/**
 * @param {Uint8Array | string} content
 * @param {"hex" | "base64"} encoding
 */
const sha256 = (content, encoding = "hex") => createHash("sha256").update(content).digest(encoding);

/**
 * Adds a file with its hash in its name, so that no cache can mix two builds. Gives that name.
 * @param {string} name
 * @param {Uint8Array} content
 */
function addHashed(name, content) {
  const hashed = name.replace(".", `-${sha256(content).slice(0, 12)}.`);
  files.set(hashed, content);
  return hashed;
}

/**
 * @param {import("esbuild").BuildOptions} entry
 * @param {Record<string, unknown>} [constants] What the module `build` exports.
 */
async function bundle(entry, constants = {}) {
  /** @type {import("esbuild").Plugin} */
  const site = {
    name: "site",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\/carrier\.js$/ }, () => ({ path: join(HERE, "web/carrier.js") }));
      onResolve({ filter: /^bindings$/ }, () => ({ path: join(bindings, "facedown_tab.js") }));
      onResolve({ filter: /^build$/ }, ({ path }) => ({ path, namespace: "constants" }));
      onLoad({ filter: /^/, namespace: "constants" }, () => ({
        contents: JSON.stringify(constants),
        loader: "json",
      }));
    },
  };
  const options = { bundle: true, minify: true, write: false, absWorkingDir: HERE };
  const { outputFiles = [] } = await build({ ...options, ...entry, plugins: [site] });
  return outputFiles[0].contents;
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} [constants]
 */
const script = (name, constants) => bundle({ entryPoints: [join(HERE, "web", name)] }, constants);

/** One hash for all the files so far. */
const buildId = () => sha256([...files.values()].map((each) => sha256(each)).join()).slice(0, 16);

async function addScripts() {
  const wasm = addHashed("node.wasm", readFileSync(join(bindings, "facedown_tab_bg.wasm")));
  const botWorker = addHashed("bot-worker.js", await script("bot-worker.js"));
  const forNode = { BUILD: buildId(), FILES: { wasm, botWorker } };
  const nodeWorker = addHashed("node-worker.js", await script("node-worker.js", forNode));
  return addHashed("page.js", await script("main.js", { FILES: { nodeWorker } }));
}

async function addIcons() {
  const drawing = readFileSync(join(PAGE, "shell/icon.svg"));
  files.set("shell/icon.svg", drawing);
  await initWasm(readFileSync(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
  // An iPhone takes no drawing for its home screen.
  const fitTo = /** @type {const} */ ({ mode: "width", value: ICON_PIXELS });
  files.set("icon.png", new Resvg(drawing, { background: BACKGROUND, fitTo }).render().asPng());
  return [
    { src: "icon.png", sizes: `${ICON_PIXELS}x${ICON_PIXELS}`, type: "image/png" },
    { src: "shell/icon.svg", sizes: "any", type: "image/svg+xml" },
  ];
}

/** The program's own index.html, with this build's files in place of its sources. */
async function addPage() {
  const source = readFileSync(join(PAGE, "index.html"), "utf8");
  const sheet = /<link rel="stylesheet" href="(.+?)" \/>\s*/g;
  const contents = [...source.matchAll(sheet)].map(([, path]) => `@import "./${path}";`).join("");
  const stdin = { contents, resolveDir: PAGE, loader: /** @type {const} */ ("css") };
  const [styles, main] = [addHashed("page.css", await bundle({ stdin })), await addScripts()];
  const icons = await addIcons();
  const colours = { theme_color: BACKGROUND, background_color: BACKGROUND };
  const manifest = { name: "facedown", start_url: ".", display: "standalone", ...colours, icons };
  files.set("manifest.json", Buffer.from(JSON.stringify(manifest)));
  const head = [
    `<meta http-equiv="content-security-policy" content="${POLICY}" />`,
    `<meta name="referrer" content="no-referrer" />`,
    `<link rel="apple-touch-icon" href="${icons[0].src}" />`,
    `<link rel="manifest" href="manifest.json" />`,
    `<link rel="stylesheet" href="${styles}" />`,
  ];
  const page = source
    .replace(sheet, "")
    .replace("<title>", `${head.join("\n    ")}\n    <title>`)
    .replace('src="main.js"', `src="${main}"`);
  files.set("index.html", Buffer.from(page));
}

async function addServiceWorker() {
  const hashes = [...files].map(([name, bytes]) => [name, `sha256-${sha256(bytes, "base64")}`]);
  const constants = { BUILD: buildId(), HASHES: Object.fromEntries(hashes) };
  files.set("service-worker.js", await script("service-worker.js", constants));
}

/** Replaces an earlier build, and nothing else. The keeper's own `site.json` stays. */
function emptyFolder() {
  mkdirSync(folder, { recursive: true });
  const list = join(folder, "SHA256SUMS");
  if (!existsSync(list) && readdirSync(folder).some((name) => name !== "site.json"))
    throw new Error(`${folder} is neither empty nor an earlier build of the site`);
  const lines = existsSync(list) ? readFileSync(list, "utf8").trim().split("\n") : [];
  for (const name of lines.map((line) => line.split("  ")[1])) {
    for (const ending of ["", ".br", ".gz"]) rmSync(join(folder, name + ending), { force: true });
  }
}

function write() {
  const sizes = { "": 0, ".gz": 0, ".br": 0 };
  for (const [name, bytes] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const forms = {
      "": bytes,
      ".gz": gzipSync(bytes, { level: 9 }),
      ".br": brotliCompressSync(bytes),
    };
    for (const ending of /** @type {const} */ (["", ".gz", ".br"])) {
      writeFileSync(join(folder, name + ending), forms[ending]);
      sizes[ending] += forms[ending].length;
    }
  }
  const sums = [...files.keys()]
    .sort()
    .map((name) => `${sha256(files.get(name) ?? "")}  ${name}\n`);
  writeFileSync(join(folder, "SHA256SUMS"), sums.join(""));
  if (!existsSync(join(folder, "site.json")))
    writeFileSync(join(folder, "site.json"), '{"relays": []}\n');
  console.log(
    `${folder}: ${sizes[""]} bytes, ${sizes[".gz"]} with gzip, ${sizes[".br"]} with Brotli`,
  );
  console.log(`SHA-256 of SHA256SUMS: ${sha256(sums.join(""))}`);
}

await addPage();
await addServiceWorker();
emptyFolder();
write();
