import { createHash } from "node:crypto";
import { dirname } from "node:path/posix";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import type { Files } from "../../shared/formats/format.ts";
import { bundleFolder, hasBundles, readStaticFiles } from "../client-files.ts";
import { type App, sendTagged } from "./context.ts";

/** Serves the editor. Each bundle is made when first asked for, so a server for scripts makes none. */
export function addClientRoute(app: App): void {
  let statics: Promise<Files> | undefined;
  const bundles = new Map<string, Promise<Files>>();
  const packed = new Map<string, { tag: string; gzipped: Promise<Uint8Array> }>();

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

  app.get("/*", async (c) => {
    const path = c.req.path.replace(/\/$/, "/index.html").slice(1), bytes = await find(path);
    if (!bytes) return c.notFound();
    if (!packed.has(path)) {
      const tag = createHash("sha256").update(bytes).digest("base64url");
      packed.set(path, { tag, gzipped: promisify(gzip)(bytes, { level: 9 }) });
    }
    const { tag, gzipped } = packed.get(path)!;
    // To a table of media types, `.ts` is video.
    const type = !path.endsWith(".ts") && getMimeType(path) || "text/plain; charset=utf-8";
    c.header("content-type", type);
    c.header("cache-control", "no-cache");
    c.header("vary", "accept-encoding");
    if (!c.req.header("accept-encoding")?.includes("gzip")) return sendTagged(c, tag, () => bytes);
    c.header("content-encoding", "gzip");
    return await sendTagged(c, `${tag}-gzip`, () => gzipped);
  });
}
