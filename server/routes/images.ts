import * as v from "valibot";
import { LIMITS } from "../../shared/limits.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { identify } from "../store/images.ts";
import { type App, permitFor, readBody, readJson, sendTagged } from "./context.ts";

const IMAGE = "/api/maps/:id/images/:hash{[0-9a-f]+}";

export function addImageRoutes(app: App): void {
  app.get(IMAGE, async (c) => {
    const { document } = await permitFor(c, "view"), hash = c.req.param("hash");
    const png = await c.var.store.images.get(document, hash);
    if (!png) throw new Refusal(404, "This map has no such image.");
    c.header("content-type", "image/png");
    return await sendTagged(c, hash, () => png);
  });

  app.put(IMAGE, async (c) => {
    const { document } = await permitFor(c, "edit"), png = await readBody(c, LIMITS.imageBytes);
    const hash = await identify(png);
    if (hash !== c.req.param("hash")) throw new Refusal(400, "The image does not match its hash.");
    await c.var.store.images.add(document, new Map([[hash, png]]));
    return c.json({});
  });

  app.post("/api/maps/:id/missing-images", async (c) => {
    const { document } = await permitFor(c, "edit");
    const { hashes } = await readJson(c, v.object({ hashes: v.array(v.string()) }));
    const held = await c.var.store.images.hashes(document);
    return c.json(hashes.filter((hash) => !held.has(hash)));
  });

  app.get("/api/maps/:id/thumbnail", async (c) => {
    const { stamp, data } = await c.var.library.thumbnail(await permitFor(c, "view", true));
    c.header("content-type", "image/png");
    return await sendTagged(c, stamp, () => data);
  });
}
