// The way in to each format. Its code is loaded when it is first used.
import { basename, normalize } from "pathe";
import { GroutError } from "../error.ts";
import type { WholeMap } from "../map/snapshot.ts";
import type { FileSource, Format, ReadOptions, ReadResult, WriteResult } from "./format.ts";
import { type FormatInfo, FORMATS } from "./format-list.ts";
import { extensionOf, safeName } from "./paths.ts";
import { NO_FILES } from "./sources.ts";
import { decodeText, printable } from "./text.ts";

/** By the extension that names the format. */
const MODULES: Record<string, () => Promise<{ default: Format }>> = {
  grout: () => import("./grout/grout.ts"),
  tmx: () => import("./tiled/tmx.ts"),
  tmj: () => import("./tiled/tmj.ts"),
  tsx: () => import("./tiled/tmx.ts"),
  tsj: () => import("./tiled/tmj.ts"),
  tscn: () => import("./godot/godot.ts"),
  yy: () => import("./gamemaker/gamemaker.ts"),
  ldtk: () => import("./ldtk/ldtk.ts"),
  map: () => import("./blitz/blitz.ts"),
  csv: () => import("./csv/csv.ts"),
  png: () => import("./png/png.ts"),
};

async function load({ extensions }: FormatInfo): Promise<Format> {
  return (await MODULES[extensions[0]]()).default;
}

function findFormat(formatOrFileName: string): FormatInfo | undefined {
  const extension = formatOrFileName.split(".").at(-1)!.toLowerCase();
  return FORMATS.find(({ extensions }) => extensions.includes(extension));
}

/** The format for a name such as `tmx`, `.tmx` or `Cave.TMX`. */
export function formatFor(formatOrFileName: string, use: "reads" | "writes"): FormatInfo {
  const format = findFormat(formatOrFileName);
  if (format?.[use]) return format;
  const known = FORMATS.filter((format) => format[use]).flatMap(({ extensions }) => extensions);
  const name = basename(formatOrFileName), list = known.map((extension) => `.${extension}`);
  throw new GroutError(
    `${name}: Grout cannot ${use.slice(0, -1)} this kind of file. It ${use} ${list.join(" ")}.`,
  );
}

export function isReadable(path: string): boolean {
  return findFormat(path)?.reads ?? false;
}

/** Reads each level of a map file. A failure's message starts with the file's name. */
export async function readMaps(
  file: string,
  source: FileSource,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const path = normalize(file);
  let format = formatFor(path, "reads");
  return await naming(path, async () => {
    const bytes = await source.read(path);
    if (!bytes) throw new GroutError("There is no such file.");
    if (bytes.length === 0) throw new GroutError("The file is empty.");
    if (extensionOf(path) === "json" && isLdtk(decodeText(bytes))) {
      format = formatFor("ldtk", "reads");
    }
    const readOnce: FileSource = {
      read: (wanted) => wanted === path ? Promise.resolve(bytes) : source.read(wanted),
      list: (folder) => source.list(folder),
    };
    const result = await (await load(format)).read!(path, readOnce, options);
    if (result.maps.length === 0) throw new GroutError("It holds no map.");
    return result;
  });
}

/** The level with a name, or without one the only level. */
export function pickLevel(maps: WholeMap[], file: string, level?: string): WholeMap {
  const names = maps.map(({ snapshot }) => snapshot.settings.name);
  const map = level === undefined && maps.length === 1 ? maps[0] : maps[names.indexOf(level!)];
  if (map) return map;
  const problem = level === undefined
    ? `has ${maps.length} levels. Choose one with --level`
    : `has no level named "${level}". It has`;
  throw new GroutError(`${basename(file)} ${problem}: ${names.join(", ")}.`);
}

/** LDtk can save a project as `.json` too. */
export function isLdtk(text: string): boolean {
  return /"jsonVersion"\s*:/.test(text) && /"defs"\s*:/.test(text);
}

/** Writes a map in the format that its path names. `existing` is the place written to. */
export async function writeMap(
  map: WholeMap,
  file: string,
  existing: FileSource = NO_FILES,
): Promise<WriteResult> {
  const path = normalize(file), format = formatFor(path, "writes");
  return await naming(path, async () => (await load(format)).write!(map, path, existing));
}

/** The file name for a map: `tmx` gives the map's own name with `.tmx`; `a.tmx` stays as it is. */
export function exportName(mapName: string, formatOrFileName: string): string {
  if (formatOrFileName.lastIndexOf(".") > 0) return formatOrFileName;
  formatFor(formatOrFileName, "writes");
  return `${safeName(mapName)}.${formatOrFileName.replace(".", "").toLowerCase()}`;
}

export async function exportMap(map: WholeMap, formatOrFileName: string): Promise<WriteResult> {
  return await writeMap(map, exportName(map.snapshot.settings.name, formatOrFileName));
}

/** Puts a file's name before the message of a failure. */
export async function naming<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const name = basename(path);
    if (error instanceof GroutError) {
      const named = error.message.startsWith(name) ? error.message : `${name}: ${error.message}`;
      // It may quote the file, which must not break the line or steer a terminal.
      error.message = printable(named);
    }
    throw error;
  }
}
