// The ways in to importing and exporting. The work itself is loaded on demand.
import type { TileMap } from "../../shared/map/tile-map.ts";
import type { Link } from "../../shared/sync/link.ts";
import { pickFiles } from "../controls/pick-files.ts";
import type { Editor } from "../editor.ts";

/** Where files were brought: into an open map, a project's page, or the home page. */
export interface ImportTarget {
  editor?: Editor;
  project?: Link;
  /** Asks whether to replace the open map, even where a new one needs no question. */
  asksWhere?: boolean;
}

/** By path within what was picked or dropped. */
export type PickedFiles = Map<string, File>;

export async function pickNamedFiles({ folder = false } = {}): Promise<PickedFiles> {
  const files = await pickFiles({ multiple: true, webkitdirectory: folder });
  return new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));
}

export async function importFiles(target: ImportTarget, files: PickedFiles): Promise<void> {
  if (files.size > 0) await (await import("../later.ts")).startImport(target, files);
}

export async function pickAndImport(target: ImportTarget, { folder = false } = {}): Promise<void> {
  await importFiles(target, await pickNamedFiles({ folder }));
}

export async function exportProject(project: Link): Promise<void> {
  await (await import("../later.ts")).openExportDialog({ project });
}

/** Downloads a map as a .grout file, without asking. */
export async function saveCopy(map: TileMap): Promise<void> {
  await (await import("../later.ts")).exportNow({ map }, { format: "grout", loader: "" });
}
