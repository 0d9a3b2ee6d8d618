import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { existsSync } from "node:fs";
import type { Files } from "../shared/formats/format.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Each entry point, and the folder of URLs that its bundle is served from. */
const BUNDLES = {
  "client/main.tsx": "",
  "static/styles/main.css": "",
  "client/worker/main.ts": "worker",
  "static/examples/play.ts": "examples",
};

function urlPath(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

async function bundle(entry: string, folder: string): Promise<[string, Uint8Array][]> {
  // Nothing is written there.
  const output = join(ROOT, "bundled");
  const { errors, outputFiles = [] } = await Deno.bundle({
    entrypoints: [new URL(`../${entry}`, import.meta.url).href],
    outputDir: join(output, folder),
    platform: "browser",
    minify: true,
    codeSplitting: true,
    write: false,
  });
  const problems = errors.map(({ text, location }) => `${location?.file ?? entry}: ${text}`);
  if (problems.length > 0) throw new Error(`Bundling failed.\n${problems.join("\n")}`);
  return outputFiles.map(({ path, contents }) => [urlPath(output, path), contents!]);
}

/** Everything that a browser loads, by its path: `static/` as it is, and the bundled client. */
export async function buildClientFiles(): Promise<Files> {
  const folder = join(ROOT, "static"), files: Files = new Map();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(urlPath(folder, path), await readFile(path));
  }
  for (const [entry, served] of Object.entries(BUNDLES)) {
    if (!existsSync(join(ROOT, entry))) continue;
    for (const [path, bytes] of await bundle(entry, served)) files.set(path, bytes);
  }
  return files;
}
