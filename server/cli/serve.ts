import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { resolve } from "node:path";
import { GroutError } from "../../shared/error.ts";
import { homeLink, serverOf } from "../../shared/sync/link.ts";
import { log, logFailure } from "../log.ts";
import { runServer } from "../server.ts";
import { type DataFlags, openDatabase } from "./open-database.ts";

export interface ServeOptions extends DataFlags {
  port: string;
  host: string;
  publicUrl?: string;
  idle: string;
}

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM"];

function wholeNumber(flag: string, text: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new GroutError(`${flag} takes a whole number from 0 to ${most}.`);
}

/** The names that reach a server bound to `host`, this machine's own first. */
function hostNames(host: string): string[] {
  if (host !== "0.0.0.0" && host !== "::") return [isIPv6(host) ? `[${host}]` : host];
  const others = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  return ["127.0.0.1", ...others.map(({ address }) => address)];
}

export async function serve(options: ServeOptions): Promise<void> {
  const { host } = options, publicUrl = options.publicUrl && serverOf(options.publicUrl);
  const key = Deno.env.get("GROUT_KEY") || undefined;
  if (key && !/^[!-~]([ -~]*[!-~])?$/.test(key)) {
    throw new GroutError("GROUT_KEY must be plain ASCII, with no space at either end.");
  }
  const port = wholeNumber("--port", options.port, 65_535);
  const idleSeconds = wholeNumber("--idle", options.idle, 86_400);
  const database = await openDatabase(options);
  const server = await runServer({ database, host, port, key, publicUrl, idleSeconds });

  const stop = Promise.withResolvers<void>();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, stop.resolve);
  // One map's bug must not take down everyone else's.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    logFailure("unhandled failure", event.reason);
  });
  log("info", "started", { host, port: server.port });
  const addresses = hostNames(host).map((name) => `http://${name}:${server.port}`);
  const links = [...addresses, ...publicUrl ? [publicUrl] : []]
    .map((address) => `  ${homeLink({ server: address, secret: server.key })}`);
  const kept = options.database ? "PostgreSQL" : resolve(options.data);
  console.log(
    [`Grout is running, with its data in ${kept}`, "Open this to make and list maps:", ...links]
      .join("\n"),
  );

  await stop.promise;
  await server.close();
  log("info", "stopped");
  Deno.exit(0);
}
