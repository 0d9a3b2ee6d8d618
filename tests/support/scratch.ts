import { execFile } from "node:child_process";
import { onTestFinished } from "vitest";
import { MAIN } from "./server.ts";

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = Deno.makeTempDirSync({ prefix: "grout-" });
  onTestFinished(() => Deno.remove(folder, { recursive: true }));
  return folder;
}

/** Runs a program to its end. It resolves whatever the exit code. */
export function runProgram(program: string, args: string[], { cwd = undefined, env = {} } = {}) {
  return new Promise<{ code: number; out: string; err: string }>((resolve) => {
    const options = { cwd, env: { ...Deno.env.toObject(), NO_COLOR: "1", ...env } };
    execFile(
      program,
      args,
      options,
      (error, out, err) => resolve({ code: error ? error.code ?? 1 : 0, out, err }),
    );
  });
}

export function runGrout(...args: string[]) {
  return runProgram(Deno.execPath(), ["run", "-A", MAIN, ...args]);
}
