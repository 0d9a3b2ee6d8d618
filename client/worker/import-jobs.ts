// Each job reads the files afresh: that costs less than passing large maps through the page.
import { basename, dirname } from "pathe";
import { unzip } from "../../shared/formats/archive.ts";
import { type ReadResult, WidthNeeded } from "../../shared/formats/format.ts";
import { extensionOf } from "../../shared/formats/paths.ts";
import { findMapFiles, readProject } from "../../shared/formats/read-many.ts";
import { type GivenFiles, sourceOf } from "../../shared/formats/sources.ts";
import { type MapSummary, summarise } from "../../shared/formats/summary.ts";
import { addMaps } from "../../shared/formats/upload.ts";
import { imageRefs, type WholeMap } from "../../shared/map/snapshot.ts";
import type { Access, Link } from "../../shared/sync/link.ts";
import type { Details } from "../../shared/sync/listing.ts";
import { GroutError } from "../../shared/error.ts";
import type { Report } from "./jobs.ts";

export interface ImportRequest {
  files: GivenFiles;
  /** Files that were missing at first, by name alone. No map is looked for among them. */
  supplied?: GivenFiles;
  width?: number;
}

export interface Preview {
  levels: MapSummary[];
  notes: string[];
  /** Whether supplying more files could give a fuller map. */
  lacksFiles: boolean;
  /** Why there are no levels. */
  failure?: { message: string; needsWidth: boolean };
}

async function read({ files, supplied = new Map(), width }: ImportRequest): Promise<ReadResult> {
  const all = new Map(files), given = sourceOf(files);
  for (const path of files.keys()) {
    // A zip deep in a folder is a backup or a build, not what was meant.
    if (extensionOf(path) !== "zip" || dirname(path) !== ".") continue;
    all.delete(path);
    const entries = unzip((await given.read(path))!, basename(path));
    for (const [name, bytes] of entries) all.set(name, bytes);
  }
  const source = sourceOf(new Map([...supplied, ...all]), { findsByName: true });
  return await readProject(await findMapFiles([...all.keys()], source), source, { width });
}

export async function readFiles(request: ImportRequest): Promise<Preview> {
  try {
    const { maps, notes } = await read(request);
    const lacksImages = maps.some(({ snapshot }) => imageRefs(snapshot).some(({ hash }) => !hash));
    const lacksFiles = lacksImages || notes.some((note) => note.includes("missing"));
    return { levels: maps.map(({ snapshot }) => summarise(snapshot)), notes, lacksFiles };
  } catch (error) {
    if (!(error instanceof GroutError)) throw error;
    const failure = { message: error.message, needsWidth: error instanceof WidthNeeded };
    return { levels: [], notes: [], lacksFiles: error.message.includes("missing"), failure };
  }
}

export async function uploadFiles(
  request: ImportRequest & { place: Access | Link; levels: number[] },
  report: Report,
): Promise<Details> {
  const { maps } = await read(request), { place, levels } = request;
  return await addMaps(place, levels.map((level) => maps[level]), report);
}

export async function readOneMap(request: ImportRequest & { level: number }): Promise<WholeMap> {
  return (await read(request)).maps[request.level];
}
