// Finds what an install runs. This file and its two users run on Node, so they are JavaScript.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The program itself: the package's own command would not pass signals on to it. */
export function denoPath() {
  return createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
}

/**
 * The tarball holds its bundle. An install from git has none, so the first run builds one in the
 * user's cache, as the install's own folder may be read-only.
 */
export function bundleFolder() {
  if (existsSync(join(root, "dist"))) return join(root, "dist");
  const config = join(root, "deno.json");
  const install = createHash("sha256").update(`${root} ${statSync(config).ctimeMs}`).digest("hex");
  const caches = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ??
    join(homedir(), ".cache");
  const folder = join(caches, "grout", install.slice(0, 16));
  if (existsSync(folder)) return folder;

  console.error("Preparing Grout for its first run.");
  mkdirSync(join(caches, "grout"), { recursive: true });
  const scratch = mkdtempSync(`${folder}-`), script = join(root, "server", "install", "build.ts");
  const flags = ["-A", "--quiet", "--frozen", "--node-modules-dir=none", "--config", config];
  try {
    execFileSync(denoPath(), ["run", ...flags, script, scratch], {
      cwd: root,
      stdio: ["ignore", 2, 2],
    });
    // Another first run may have finished meanwhile.
    if (!existsSync(folder)) renameSync(scratch, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}
