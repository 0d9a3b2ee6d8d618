import { createHash } from "node:crypto";
import { dirname } from "node:path/posix";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import type { Files } from "../../shared/formats/format.ts";
import { bundleFolder, hasBundles, readStaticFiles } from "../client-files.ts";
import { type App, sendTagged } from "./context.ts";

/** Best first. Browsers offer Brotli only over https or to this machine. */
const ENCODINGS = {
  br: (bytes: Uint8Array) => promisify(brotliCompress)(bytes),
  gzip: (bytes: Uint8Array) => promisify(gzip)(bytes, { level: 9 }),
  identity: (bytes: Uint8Array) => Promise.resolve(bytes),
};
/** The bundler puts a hash of the content in these names. */
const NEVER_CHANGES = /-[A-Z\d]{8}\.js$/;

/** Serves the editor. Each bundle is made when first asked for, so a server for scripts makes none. */
export function addClientRoute(app: App): void {
  let statics: Promise<Files> | undefined;
  const bundles = new Map<string, Promise<Files>>();
  const packed = new Map<string, { tag: string; body: Promise<Uint8Array> }>();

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
    const offered = c.req.header("accept-encoding") ?? "";
    const encoding = (["br", "gzip"] as const).find((name) => offered.includes(name)) ?? "identity";
    const key = `${encoding} ${path}`;
    if (!packed.has(key)) {
      const tag = `${createHash("sha256").update(bytes).digest("base64url")}-${encoding}`;
      packed.set(key, { tag, body: ENCODINGS[encoding](bytes) });
    }
    const { tag, body } = packed.get(key)!;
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
