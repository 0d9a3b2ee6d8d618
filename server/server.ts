import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { GroutError, messageOf } from "../shared/error.ts";
import { setSliceMs } from "../shared/picture/pacing.ts";
import { Gate } from "./access.ts";
import { Jobs } from "./jobs/jobs.ts";
import { Library } from "./library.ts";
import { log, logFailure } from "./log.ts";
import { releaseMemorySoon } from "./memory.ts";
import { Rooms } from "./rooms/rooms.ts";
import { createApp } from "./routes/app.ts";
import { serveSockets } from "./routes/socket.ts";
import type { Database } from "./store/database.ts";
import { newSecret } from "./store/documents.ts";
import { Store } from "./store/store.ts";

export interface ServerOptions {
  database: Database;
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Without one, a key is made once and kept with the data. */
  key?: string;
  publicUrl?: string;
  /** How long a map that nobody has open stays loaded. */
  idleSeconds?: number;
  /** Whether a first start adds the sample maps. */
  samples?: boolean;
}

export interface RunningServer {
  port: number;
  key: string;
  /** Saves what it has received, then stops. */
  close(): Promise<void>;
}

/** Several maps' long work can take turns, and each of their slices delays every map. */
const SLICE_MS = 8;
const HOUR = 3_600_000;
/** An edit made offline may name an image that was sent long before. */
const IMAGE_GRACE_MS = 30 * 24 * HOUR;

async function collectImages(store: Store): Promise<void> {
  try {
    const count = await store.images.collect(Date.now() - IMAGE_GRACE_MS);
    if (count > 0) log("info", "images collected", { count });
  } catch (error) {
    logFailure("collecting images failed", error);
  }
}

/** A proxy may pass on the sub-path that it serves Grout under, or strip it. Both work. */
function ignorePrefix(server: Server, prefix: string): void {
  const strip = (request: IncomingMessage) => {
    if (request.url?.startsWith(`${prefix}/`)) request.url = request.url.slice(prefix.length);
  };
  server.on("request", strip).on("upgrade", strip);
}

export async function runServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, publicUrl = null, idleSeconds = 30, samples = true } = options;
  setSliceMs(SLICE_MS);
  const store = await Store.open(options.database), jobs = new Jobs(store.images);
  const rooms = new Rooms(store, jobs, idleSeconds * 1000),
    library = new Library(store, rooms, jobs);
  // A full collection would hold up whoever is painting.
  const release = () => releaseMemorySoon(() => rooms.isIdle);
  rooms.unloads.on(release);
  jobs.rests.on(release);
  const collecting = setInterval(() => collectImages(store), HOUR), server = createServer();
  const close = async () => {
    clearInterval(collecting);
    server.close();
    await rooms.close();
    jobs.close();
    server.closeAllConnections();
    await store.close();
  };
  try {
    const key = options.key ?? await store.settle("key", newSecret());
    if (samples) await library.addSamples();
    const services = {
      store,
      rooms,
      jobs,
      library,
      publicUrl,
      gate: new Gate(key, store.documents),
    };
    const { fetch } = createApp(services);
    if (publicUrl) ignorePrefix(server, new URL(publicUrl).pathname);
    server.on("request", getRequestListener(fetch as never, { overrideGlobalObjects: false }));
    serveSockets(server, services);
    await once(server.listen(port, host), "listening").catch((error) => {
      const cause = error.code === "EADDRINUSE"
        ? "the port is in use. Choose another with --port."
        : messageOf(error);
      throw new GroutError(`Cannot listen on ${host}, port ${port}: ${cause}`);
    });
    collectImages(store);
    return { port: (server.address() as AddressInfo).port, key, close };
  } catch (error) {
    await close();
    throw error;
  }
}
