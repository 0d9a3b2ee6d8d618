#!/usr/bin/env node
// The installed `grout` command.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { bundleFolder, denoPath } from "./bundle.js";

// The caller's folder may hold a Deno or npm project, which has nothing to do with Grout.
const flags = ["run", "-A", "--no-config", "--no-lock", "--no-npm", "--node-modules-dir=none"];
const args = [...flags, join(bundleFolder(), "main.js"), ...process.argv.slice(2)];
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" };
const child = spawn(denoPath(), args, { stdio: "inherit", env });

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console tells the child itself, and passing a signal on would kill it unsaved.
  process.on(signal, () => process.platform !== "win32" && child.kill(signal));
}
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
