import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Files } from "../shared/formats/format.ts";
import { IS_BUNDLED, STATIC_FOLDER } from "./install/own-files.ts";

const STATIC = fileURLToPath(STATIC_FOLDER);

/** Each folder of URLs that holds bundles, with their entry points. */
const BUNDLES = new Map([
  [".", ["client/main.tsx", "static/styles/main.css"]],
  ["worker", ["client/worker/main.ts"]],
  ["examples", ["static/examples/play.ts"]],
]);

function urlPath(file: string): string {
  return relative(STATIC, file).replaceAll(sep, "/");
}

export async function readStaticFiles(): Promise<Files> {
  const files: Files = new Map();
  for (const entry of await readdir(STATIC, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(urlPath(path), await readFile(path));
  }
  return files;
}

/** Bundles, in memory, what is served from a folder of URLs. An install has it all built. */
export async function bundleFolder(folder: string): Promise<Files> {
  const files: Files = new Map();
  for (const entry of !IS_BUNDLED && BUNDLES.get(folder) || []) {
    const { errors, outputFiles = [] } = await Deno.bundle({
      entrypoints: [new URL(`../${entry}`, import.meta.url).href],
      outputDir: join(STATIC, folder),
      platform: "browser",
      minify: true,
      codeSplitting: true,
      // Only the worker reads and writes files. Left in, each format would split the page's code.
      external: folder === "." ? ["*/formats/formats.ts"] : [],
      write: false,
    });
    const problems = errors.map(({ text, location }) => `${location?.file ?? entry}: ${text}`);
    if (problems.length > 0) throw new Error(`Bundling failed.\n${problems.join("\n")}`);
    for (const { path, contents } of outputFiles) files.set(urlPath(path), contents!);
  }
  return files;
}

export function hasBundles(folder: string): boolean {
  return BUNDLES.has(folder);
}

/** Everything that a browser loads, by its path. */
export async function buildClientFiles(): Promise<Files> {
  const files = await readStaticFiles();
  for (const folder of BUNDLES.keys()) {
    for (const [path, bytes] of await bundleFolder(folder)) files.set(path, bytes);
  }
  return files;
}
