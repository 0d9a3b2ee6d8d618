import * as v from "valibot";
import { GroutError } from "../../shared/error.ts";
import { imageHashes } from "../../shared/map/snapshot.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import { describe } from "../../shared/sync/api.ts";
import type { Link } from "../../shared/sync/link.ts";
import { LiveMap } from "../../shared/sync/live-map.ts";
import { withProgress } from "../controls/progress.tsx";
import { toast } from "../controls/toast.tsx";
import { encodeWhole } from "../encode-doc.ts";
import { recall, remember } from "../preferences.ts";
import type { Download, Exported } from "../worker/export-job.ts";
import { runJob } from "../worker/run-job.ts";
import type { PickedFiles } from "./actions.ts";
import { download } from "./download.ts";

export interface OpenMap {
  map: TileMap;
  itsProject?: Link | null;
}
export type Subject = OpenMap | { project: Link };

const stored = v.object({
  format: v.string(),
  /** A file in `static/loaders/`, or empty. */
  loader: v.string(),
  wholeProject: v.optional(v.boolean()),
  /** The GameMaker room to patch. */
  room: v.optional(v.string()),
});
export type ExportChoice = v.InferOutput<typeof stored> & { existing?: PickedFiles };

/** Picked files cannot be stored, so they last only as long as the page. */
const pickedFor = new WeakMap<TileMap, PickedFiles | undefined>();
const keyOf = (map: TileMap) => `export:${map instanceof LiveMap ? map.link.id : ""}`;

export function lastExport(map: TileMap): ExportChoice | undefined {
  const choice = recall(keyOf(map), stored);
  return choice && { ...choice, existing: pickedFor.get(map) };
}

export function rememberExport(map: TileMap, { existing, ...choice }: ExportChoice): void {
  pickedFor.set(map, existing);
  remember(keyOf(map), choice);
}

export async function prepare(
  subject: Subject,
  choice: ExportChoice,
  control: Parameters<typeof runJob>[2],
): Promise<Download> {
  const { format, existing } = choice;
  const hasLoader = format === "grout" && choice.loader !== "";
  return await runJob("exportFiles", {
    what: await toExport(subject, choice),
    format,
    ...(format === "yy" && { existing, path: choice.room }),
    ...(hasLoader && { loader: { name: choice.loader, source: await fetchLoader(choice.loader) } }),
  }, control);
}

async function toExport(subject: Subject, choice: ExportChoice): Promise<Exported> {
  if ("project" in subject) return { ...subject, name: (await describe(subject.project)).name };
  const { map } = subject, project = choice.wholeProject && subject.itsProject;
  if (project) {
    // The project is read from the server, which must have this map's edits first.
    const [exported] = await Promise.all([toExport({ project }, choice), map.saved()]);
    return exported;
  }
  const updates = await encodeWhole(map.doc), images = new Map<string, Uint8Array>();
  await Promise.all([...imageHashes(map.view)].map(async (hash) => {
    const png = await map.images.get(hash);
    if (png) images.set(hash, png);
  }));
  return { updates, images };
}

async function fetchLoader(name: string): Promise<Uint8Array> {
  const response = await fetch(`loaders/${name}`).catch(() => undefined);
  if (!response?.ok) {
    throw new GroutError(`The loader ${name} could not be fetched from the server.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

export async function exportNow(subject: Subject, choice: ExportChoice): Promise<void> {
  save(await withProgress("Exporting", (progress) => prepare(subject, choice, progress)));
}

export function save({ name, blob }: Download): void {
  download(name, blob);
  toast(`Exported ${name}`);
}
