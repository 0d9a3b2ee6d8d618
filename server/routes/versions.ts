import { type App, permitFor, readJson, sendTagged } from "./context.ts";
import { named } from "./documents.ts";

export function addVersionRoutes(app: App): void {
  app.get("/api/maps/:id/versions", async (c) => {
    const { document } = await permitFor(c, "view");
    return c.json(await c.var.store.versions.list(document.id));
  });

  app.post("/api/maps/:id/versions", async (c) => {
    const { document } = await permitFor(c, "edit"), { name } = await readJson(c, named);
    const { rooms, store } = c.var;
    const made = await rooms.use(document.id, async (room) => {
      // The caller's edits may have been saved by another server.
      await room.journal.catchUp(document.seq);
      return await room.keepVersion({ name });
    });
    return c.json((await store.versions.list(document.id)).find(({ id }) => id === made), 201);
  });

  app.get("/api/maps/:id/versions/:version", async (c) => {
    const { document } = await permitFor(c, "view");
    const state = await c.var.store.versions.read(document.id, c.req.param("version"));
    c.header("content-type", "application/octet-stream");
    return await sendTagged(c, c.req.param("version"), () => state);
  });

  app.put("/api/maps/:id/versions/:version/name", async (c) => {
    const { document } = await permitFor(c, "edit"), { name } = await readJson(c, named);
    await c.var.store.versions.label(document.id, c.req.param("version"), "name", name);
    return c.json({});
  });
}
