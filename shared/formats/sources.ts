import { dirname, normalize } from "pathe";
import type { Files, FileSource } from "./format.ts";

/** Windows and macOS ignore case, so maps made there may spell a name another way. */
const keyOf = (path: string) => normalize(path).normalize().toLowerCase();

/** Files in memory. Nothing else can be reached through it. */
export function sourceOf(files: Files): FileSource {
  const byKey = new Map([...files].map(([path, bytes]) => [keyOf(path), bytes]));
  return {
    read: (path) => Promise.resolve(files.get(path) ?? byKey.get(keyOf(path))),
    list(folder) {
      const names = new Set<string>(), wanted = keyOf(`${folder || "."}/x`);
      for (const file of files.keys()) {
        for (let path = normalize(file); !/^\.?\/?$/.test(path); path = dirname(path)) {
          if (keyOf(`${dirname(path)}/x`) === wanted) names.add(path.split("/").at(-1)!);
        }
      }
      return Promise.resolve([...names].sort());
    },
  };
}

export const NO_FILES: FileSource = sourceOf(new Map());
