import type { WholeMap } from "../map/snapshot.ts";
import type { Files, FileSource, WriteResult } from "./format.ts";
import { writeMap } from "./formats.ts";
import { sameBytes } from "./output.ts";
import { safeName, uniqueNames } from "./paths.ts";
import { notesByFile } from "./text.ts";

export const NAME_FIELD = "{name}";

/** What each map gave last time, so that a watcher writes again only those that changed. */
export type Written = WeakMap<WholeMap, WriteResult>;

/** Writes each map at `pattern`, with its name for `{name}`. They share tilesets and images. */
export async function writeMaps(
  maps: readonly WholeMap[],
  pattern: string,
  existing: FileSource,
  written: Written = new WeakMap(),
): Promise<WriteResult> {
  const unique = uniqueNames(), told: { name: string; notes: string[] }[] = [];
  const paths = maps.map(({ snapshot }) =>
    pattern.split(NAME_FIELD).join(unique(safeName(snapshot.settings.name)))
  );
  // Every map's own path is held from the start, so that no other file takes it.
  const files: Files = new Map(paths.map((path) => [path, new Uint8Array()]));
  const stillFits = (earlier: WriteResult, own: string) =>
    [...earlier.files].every(([path, bytes], at) =>
      at === 0 ? path === own : sameBytes(files.get(path) ?? bytes, bytes)
    );
  for (const [at, map] of maps.entries()) {
    let result = written.get(map);
    if (!result || !stillFits(result, paths[at])) {
      written.set(map, result = await writeMap(map, paths[at], { ...existing, siblings: files }));
    }
    for (const [path, bytes] of result.files) files.set(path, bytes);
    told.push({ name: paths[at], notes: result.notes });
  }
  return { files, notes: notesByFile(told) };
}
