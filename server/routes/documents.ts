// Listing, making, naming, sharing and deleting maps and projects.
import * as v from "valibot";
import * as Y from "yjs";
import { LIMITS } from "../../shared/limits.ts";
import * as is from "../../shared/map/records/fields.ts";
import { allows, ROLES } from "../../shared/sync/link.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { noSuchDocument, type Permit, trashRefusal } from "../access.ts";
import { handOver } from "../calls.ts";
import type { NewMap } from "../jobs/worker.ts";
import { log } from "../log.ts";
import type { DocumentInfo } from "../store/documents.ts";
import { type App, callerOf, type Context, permitFor, readBody, readJson } from "./context.ts";
import { detailsOf, inherited, keyPermit, summaryOf } from "./summaries.ts";

export const named = v.object({ name: is.name });
const copying = v.object({ name: is.name, version: v.optional(v.string()) });

async function readUpload(c: Context, project?: DocumentInfo): Promise<NewMap> {
  const body = handOver(await readBody(c, LIMITS.fileBytes));
  const { file, level, width } = c.req.query();
  const options = { level, width: width ? Number(width) : undefined };
  return await c.var.jobs.run(
    (worker) => file ? worker.call("import", file, body, options) : worker.call("unpack", body),
    project,
  );
}

async function created(c: Context, permit: Permit): Promise<Response> {
  log("info", `${permit.document.kind} made`, { id: permit.document.id });
  return c.json(await detailsOf(c.var, permit), 201);
}

/** Answers with the document as it is after a change, and tells the rooms. */
async function changed(c: Context, permit: Permit, event: string): Promise<Response> {
  const { id } = permit.document;
  log("info", event, { id });
  await c.var.rooms.accessChanged(id);
  const document = await c.var.store.documents.get(id);
  if (!document) throw noSuchDocument();
  return c.json(await detailsOf(c.var, { ...permit, document }));
}

export function addDocumentRoutes(app: App): void {
  app.get("/api/maps", async (c) => {
    c.var.gate.checkKey(callerOf(c));
    const all = await c.var.store.documents.all(), byId = new Map(all.map((one) => [one.id, one]));
    const services = c.var;
    return c.json(all.map((one) => summaryOf(services, keyPermit(one, byId.get(one.project!)))));
  });

  app.post("/api/maps", async (c) => {
    c.var.gate.checkKey(callerOf(c));
    return await created(c, keyPermit(await c.var.library.addMap(await readUpload(c), null)));
  });

  app.post("/api/projects", async (c) => {
    c.var.gate.checkKey(callerOf(c));
    const { name } = await readJson(c, named), state = Y.encodeStateAsUpdate(new Y.Doc());
    const content = { name, state, hashes: [], images: new Map() };
    return await created(c, keyPermit(await c.var.store.create("project", null, content)));
  });

  app.post("/api/projects/:id/maps", async (c) => {
    const permit = await permitFor(c, "edit");
    const project = permit.document;
    const map = await c.var.library.addMap(await readUpload(c, project), project.id);
    return await created(c, inherited(permit, map));
  });

  app.post("/api/maps/:id/copies", async (c) => {
    const permit = await permitFor(c, "view"), { document, project, through, role } = permit;
    if (through === "own" || !allows(role, "edit")) {
      throw new Refusal(
        403,
        "Making a map takes the server's key, or a link that edits a project.",
      );
    }
    const { name, version } = await readJson(c, copying), { jobs, library, store } = c.var;
    const newName = name || `${document.name} copy`.slice(0, LIMITS.nameLength);
    const content = await jobs.run(
      async (worker) => worker.call("copy", await library.read(document, version), newName),
      document,
    );
    const map = await store.create("map", document.project, content);
    return await created(c, project ? inherited(permit, map) : keyPermit(map));
  });

  for (const path of ["/api/maps/:id", "/api/projects/:id"]) addCommonRoutes(app, path);
}

function addCommonRoutes(app: App, path: string): void {
  app.get(path, async (c) => c.json(await detailsOf(c.var, await permitFor(c, "view", true))));

  app.put(`${path}/name`, async (c) => {
    const permit = await permitFor(c, "edit"), { kind, id } = permit.document;
    const { name } = await readJson(c, named);
    if (kind === "project") await c.var.store.documents.rename(id, name);
    else {
      await c.var.rooms.use(id, (room) => {
        room.edit((map) => map.updateSettings({ name }));
        return room.journal.committed();
      });
    }
    return await changed(c, permit, "renamed");
  });

  app.post(`${path}/links/:role`, async (c) => {
    const permit = await permitFor(c, "owner", true);
    const role = ROLES.find((role) => role === c.req.param("role"));
    if (!role) throw new Refusal(404, `The links are ${ROLES.join(", ")}.`);
    const secret = await c.var.store.documents.replaceSecret(permit.document.id, role);
    const isOwn = permit.through === "own" && role === "owner";
    return await changed(c, isOwn ? { ...permit, secret } : permit, `${role} link replaced`);
  });

  app.on(["PUT", "DELETE"], `${path}/trash`, async (c) => {
    const permit = await permitFor(c, "owner", true), trashed = c.req.method === "PUT";
    await c.var.store.documents.setTrashed(permit.document.id, trashed);
    return await changed(c, permit, trashed ? "moved to the trash" : "restored from the trash");
  });

  app.delete(path, async (c) => {
    const permit = await permitFor(c, "owner", true), { id } = permit.document;
    if (!trashRefusal(permit)) throw new Refusal(409, "Only what is in the trash can be deleted.");
    await c.var.store.documents.delete(id);
    await c.var.rooms.accessChanged(id);
    log("info", "deleted", { id });
    return c.json({});
  });
}
