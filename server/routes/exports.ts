import { createHash } from "node:crypto";
import { Refusal } from "../../shared/sync/refusal.ts";
import { stampOf } from "../library.ts";
import { type App, type Context, permitFor, sendTagged } from "./context.ts";

/** Proxies refuse long headers. */
const NOTES_LENGTH = 250;

/** Leaves nothing that means anything in a header. */
function headerText(text: string): string {
  return encodeURIComponent(text.toWellFormed())
    .replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

async function sendExport(c: Context): Promise<Response> {
  const permit = await permitFor(c, "view"), { document } = permit;
  const { jobs, library, store } = c.var, version = c.req.query("version");
  const format = c.req.param("format")!;
  const wanted = { file: c.req.param("file"), zip: c.req.query("zip") !== undefined };
  // An image can arrive after the edit that names it.
  const images = [...await store.images.hashes(document)].sort();
  const state = JSON.stringify([version || stampOf(permit), images, format, wanted]);
  return await sendTagged(c, createHash("sha256").update(state).digest("base64url"), async () => {
    const file = await jobs.run(
      async (worker) =>
        worker.call("export", await library.read(document, version), format, wanted),
      document,
    );
    if (!file) throw new Refusal(404, "This export has no such file.");
    const name = headerText(file.name.split("/").at(-1)!.slice(-200));
    c.header("content-type", file.mediaType);
    c.header("content-disposition", `attachment; filename*=UTF-8''${name}`);
    c.header("grout-notes", headerText(file.notes.join("\n").slice(0, NOTES_LENGTH)));
    return file.bytes;
  });
}

export function addExportRoutes(app: App): void {
  app.get("/api/maps/:id/export/:format", sendExport);
  app.get("/api/maps/:id/export/:format/:file{.+}", sendExport);
}
