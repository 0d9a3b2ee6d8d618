import { createHash } from "node:crypto";
import { dirname } from "node:path/posix";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import type { Files } from "../../shared/formats/format.ts";
import { bundleFolder, hasBundles, readStaticFiles } from "../client-files.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { type App, sendTagged } from "./context.ts";

interface Packed {
  encoding: "br" | "gzip" | "identity";
  body: Uint8Array;
}

/** Brotli is slow, so it is a job. While the workers are busy, a page makes do with gzip. */
const BROTLI_PATIENCE_MS = 3000;
/** The bundler puts a hash of the content in these names. */
const NEVER_CHANGES = /-[A-Z\d]{8}\.js$/;

/** Serves the editor. Each bundle is made when first asked for, so a server for scripts makes none. */
export function addClientRoute(app: App, jobs: Jobs): void {
  let statics: Promise<Files> | undefined;
  const bundles = new Map<string, Promise<Files>>();
  const brotlied = new Map<string, Promise<Uint8Array | void>>(),
    gzipped = new Map<string, Uint8Array>();

  async function find(path: string): Promise<Uint8Array | undefined> {
    const plain = (await (statics ??= readStaticFiles())).get(path), folder = dirname(path);
    if (plain || !hasBundles(folder)) return plain;
    if (!bundles.has(folder)) bundles.set(folder, bundleFolder(folder));
    try {
      return (await bundles.get(folder)!).get(path);
    } catch (error) {
      bundles.delete(folder);
      throw error;
    }
  }

  /** Browsers offer Brotli only over https or to this machine. */
  async function pack(path: string, bytes: Uint8Array, offered: string): Promise<Packed> {
    if (offered.includes("br")) {
      const compress = () =>
        jobs.run((worker) => worker.call("brotli", bytes)).catch(() => void brotlied.delete(path));
      const body = await Promise.race([
        brotlied.getOrInsertComputed(path, compress),
        sleep(BROTLI_PATIENCE_MS, undefined, { ref: false }),
      ]);
      if (body) return { encoding: "br", body };
    }
    if (!offered.includes("gzip")) return { encoding: "identity", body: bytes };
    return {
      encoding: "gzip",
      body: gzipped.getOrInsertComputed(path, () => gzipSync(bytes, { level: 9 })),
    };
  }

  app.get("/*", async (c) => {
    const path = c.req.path.replace(/\/$/, "/index.html").slice(1), bytes = await find(path);
    if (!bytes) return c.notFound();
    const { encoding, body } = await pack(path, bytes, c.req.header("accept-encoding") ?? "");
    const tag = createHash("sha256").update(body).digest("base64url");
    // To a table of media types, `.ts` is video.
    const type = !path.endsWith(".ts") && getMimeType(path) || "text/plain; charset=utf-8";
    c.header("content-type", type);
    c.header(
      "cache-control",
      NEVER_CHANGES.test(path) ? "max-age=31536000, immutable" : "no-cache",
    );
    c.header("vary", "accept-encoding");
    if (encoding !== "identity") c.header("content-encoding", encoding);
    return await sendTagged(c, tag, () => body);
  });
}
