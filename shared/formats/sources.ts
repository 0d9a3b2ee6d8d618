import { basename, dirname, normalize } from "pathe";
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { FileSource } from "./format.ts";

/** Windows and macOS ignore case, so maps made there may spell a name another way. */
export function pathKey(path: string): string {
  return normalize(path).normalize().toLowerCase();
}

/** Files in memory, or picked in a browser and not yet read. */
export type GivenFiles = ReadonlyMap<string, Uint8Array | Blob>;

export function tooLarge(path: string): GroutError {
  return new GroutError(`${basename(path)} is larger than ${LIMITS.fileBytes / 2 ** 20} MB.`);
}

/**
 * Nothing but these files can be reached through it. With `findsByName`, a file that was picked on
 * its own, and so has no folder, is found in any.
 */
export function sourceOf(files: GivenFiles, { findsByName = false } = {}): FileSource {
  const byKey = new Map([...files].map(([path, bytes]) => [pathKey(path), bytes]));
  return {
    async read(path) {
      const file = files.get(path) ?? byKey.get(pathKey(path)) ??
        (findsByName ? byKey.get(pathKey(basename(path))) : undefined);
      if (!file) return undefined;
      if (("size" in file ? file.size : file.length) > LIMITS.fileBytes) throw tooLarge(path);
      if (!("size" in file)) return file;
      return new Uint8Array(
        await file.arrayBuffer().catch(() => {
          throw new GroutError(`${basename(path)} has changed or moved. Choose it again.`);
        }),
      );
    },
    list(folder) {
      const names = new Set<string>(), wanted = pathKey(`${folder || "."}/x`);
      for (const file of files.keys()) {
        for (let path = normalize(file); !/^\.?\/?$/.test(path); path = dirname(path)) {
          if (pathKey(`${dirname(path)}/x`) === wanted) names.add(basename(path));
        }
      }
      return Promise.resolve([...names].sort());
    },
  };
}

export const NO_FILES: FileSource = sourceOf(new Map());
