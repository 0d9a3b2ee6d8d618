// A real server process, on a free port and a fresh data folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createMap, type StarterOptions } from "../../shared/mod.ts";

export const MAIN = fileURLToPath(new URL("../../server/cli/main.ts", import.meta.url));

export interface TestServerOptions {
  /** More flags for `grout serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** A data folder to use, and to leave in place. */
  data?: string;
  /** A command that runs the server's command, such as `prlimit`. */
  wrapper?: string[];
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

async function launch(
  port: number,
  data: string,
  options: TestServerOptions,
  say: (text: string) => void,
) {
  const serve = ["run", "-A", MAIN, "serve", "--port", `${port}`, "--data", data];
  const [command, ...args] = [
    ...options.wrapper ?? [],
    Deno.execPath(),
    ...serve,
    ...options.args ?? [],
  ];
  const child = spawn(command, args, {
    env: { ...Deno.env.toObject(), NO_COLOR: "1", ...options.env },
  });
  const exited = once(child, "close").then(([code]) => code as number | null);
  let printed = "", errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
    say(`${text}`);
  });
  const home = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (text) => {
      const [, link] = /(http\S+)\n/.exec(printed += text) ?? [];
      if (link) resolve(link);
    });
    exited.then(() => reject(new Error(`The server did not start: ${errors}`)));
  });
  return { child, exited, home };
}

export async function startServer(options: TestServerOptions = {}) {
  const data = options.data ?? mkdtempSync(join(tmpdir(), "grout-"));
  let log = "", running = await launch(0, data, options, (text) => log += text);
  const { home } = running, { origin: url, port, hash } = new URL(home);
  const key = decodeURIComponent(hash.slice("#key=".length));
  const end = (signal: "SIGKILL" | "SIGTERM") => {
    // `child.kill` would report the signal in place of the exit code.
    const { exitCode, signalCode, pid } = running.child;
    if (exitCode === null && signalCode === null) Deno.kill(pid!, signal);
    return running.exited;
  };
  return {
    url,
    key,
    /** The address that the start command printed. */
    home,
    data,
    /** For the calls of `shared/sync/api.ts` that take the key. */
    access: { server: url, secret: key },
    get pid() {
      return running.child.pid!;
    },
    /** All that it has written to standard error. */
    get log() {
      return log;
    },
    createMap: (map: StarterOptions = {}) => createMap(url, { key, ...map }),
    /** A value from /metrics, by its name without `grout_`. */
    async metric(name: string) {
      const response = await fetch(`${url}/metrics`, {
        headers: { authorization: `Bearer ${key}` },
      });
      return Number(new RegExp(`^grout_${name} (.*)$`, "m").exec(await response.text())![1]);
    },
    /** `kill -9`. */
    kill: () => end("SIGKILL"),
    /** A clean shutdown. Resolves with the exit code. */
    stop: () => end("SIGTERM"),
    /** On the same port and data. A server that still runs is killed first. */
    async restart(changes: TestServerOptions = {}) {
      await end("SIGKILL");
      running = await launch(+port, data, { ...options, ...changes }, (text) => log += text);
    },
    /** Kills it and deletes its data. */
    async close() {
      await end("SIGKILL");
      if (!options.data) rmSync(data, { recursive: true, force: true });
    },
  };
}
