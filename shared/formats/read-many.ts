import { basename } from "pathe";
import { GroutError } from "../error.ts";
import type { FileSource, ReadOptions, ReadResult } from "./format.ts";
import { isLdtk, isReadable, readMaps } from "./formats.ts";
import { extensionOf } from "./paths.ts";
import { RecordSharer } from "./share-records.ts";
import { decodeText, notesByFile } from "./text.ts";

/** Reads every level of several files, as the maps of one project. */
export async function readProject(
  paths: readonly string[],
  source: FileSource,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const sharer = new RecordSharer(), all: ReadResult["maps"] = [], told = [];
  for (const path of paths) {
    const { maps, notes } = await readMaps(path, source, options);
    for (const map of maps) all.push({ ...map, snapshot: sharer.share(map.snapshot, path) });
    told.push({ name: basename(path), notes });
  }
  return { maps: all, notes: told.length === 1 ? told[0].notes : notesByFile(told) };
}

/** Hidden files, and the copies that macOS, LDtk and package managers leave about. */
const CLUTTER = /(^|\/)(\.|(__MACOSX|node_modules|backups)\/)/;
/** Read only where there is nothing better: beside a map, these are its parts or unrelated. */
const LAST_RESORTS = [["map"], ["csv"], ["tsx", "tsj"]];

/** The files that are maps, among those of a folder, an archive or a drop. */
export async function findMapFiles(
  paths: readonly string[],
  source: FileSource,
): Promise<string[]> {
  const readable = paths.filter((path) => isReadable(path) && !CLUTTER.test(path))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const maps: string[] = [];
  for (const path of readable) if (await isSurelyMap(path, source)) maps.push(path);
  const found = [
    maps,
    ...LAST_RESORTS.map((kinds) => readable.filter((path) => kinds.includes(extensionOf(path)))),
    // Reading a lone file says what is wrong with it.
    paths.length === 1 ? [...paths] : [],
  ].find(({ length }) => length > 0);
  if (!found) throw new GroutError("None of these files is a map that Grout can read.");
  return found;
}

async function isSurelyMap(path: string, source: FileSource): Promise<boolean> {
  const extension = extensionOf(path);
  if (LAST_RESORTS.flat().includes(extension)) return false;
  if (extension !== "json" && extension !== "yy") return true;
  const text = decodeText((await source.read(path))!);
  if (extension === "yy") return /"(resourceType|modelName)"\s*:\s*"GMRoom"/.test(text);
  return isLdtk(text) ||
    ["layers", "tilesets", "tilewidth"].every((key) => text.includes(`"${key}"`));
}
