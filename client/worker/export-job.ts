import { basename } from "pathe";
import * as Y from "yjs";
import { zip } from "../../shared/formats/archive.ts";
import { exportName, writeMap } from "../../shared/formats/formats.ts";
import { safeName, stemOf } from "../../shared/formats/paths.ts";
import { namedSheets } from "../../shared/formats/sheets.ts";
import { type GivenFiles, sourceOf } from "../../shared/formats/sources.ts";
import { NAME_FIELD, writeMaps } from "../../shared/formats/write-many.ts";
import { MapDocument } from "../../shared/map/map-document.ts";
import type { Images, WholeMap } from "../../shared/map/snapshot.ts";
import type { Link } from "../../shared/sync/link.ts";
import { fetchMaps } from "../../shared/formats/download.ts";
import type { Report } from "./jobs.ts";

/** A document is quick to hand over, where a large snapshot would hold up the page. */
export type Exported = { updates: Uint8Array[]; images: Images } | {
  project: Link;
  name: string;
};

export interface ExportRequest {
  what: Exported;
  /** An extension. */
  format: string;
  /** For a format that patches files: those files, and the one to patch. */
  existing?: GivenFiles;
  path?: string;
  /** A loader to go with a .grout file. The sheets then go with it too. */
  loader?: { name: string; source: Uint8Array };
}

export interface Download {
  name: string;
  blob: Blob;
  /** What it holds. */
  files: { path: string; size: number }[];
  notes: string[];
}

export async function exportFiles(request: ExportRequest, report: Report): Promise<Download> {
  const { what, format, loader } = request, existing = sourceOf(request.existing ?? new Map());
  const maps = await mapsOf(what, report);
  const name = "project" in what ? what.name : maps[0].snapshot.settings.name;
  const pattern = format === "yy"
    ? `rooms/${NAME_FIELD}/${NAME_FIELD}.yy`
    : `${NAME_FIELD}.${format}`;
  const { files, notes } = "project" in what
    ? await writeMaps(maps, pattern, existing)
    : await writeMap(maps[0], request.path ?? exportName(name, format), existing);
  if (loader) {
    files.set(loader.name, loader.source);
    for (const [path, png] of await namedSheets(maps)) files.set(path, png);
  }
  const [[path, bytes]] = files, isOne = files.size === 1;
  return {
    name: isOne ? basename(path) : `${safeName(request.path ? stemOf(path) : name)}.zip`,
    blob: new Blob([(isOne ? bytes : zip(files)) as Uint8Array<ArrayBuffer>]),
    files: [...files].map(([path, { length }]) => ({ path, size: length })),
    notes,
  };
}

async function mapsOf(what: Exported, report: Report): Promise<WholeMap[]> {
  if ("project" in what) return await fetchMaps(what.project, report);
  const doc = new Y.Doc();
  doc.transact(() => what.updates.forEach((update) => Y.applyUpdate(doc, update)));
  return [{ snapshot: new MapDocument(doc).snapshot(), images: what.images }];
}
