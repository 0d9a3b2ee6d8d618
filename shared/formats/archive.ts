import { unzipSync, zipSync } from "fflate";
import { normalize } from "pathe";
import { GroutError, messageOf } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { Files } from "./format.ts";
import { extensionOf } from "./paths.ts";

/** A zip of the files. The same files give the same bytes, in any time zone. */
export function zip(files: Files): Uint8Array {
  const entries = [...files].map(([path, bytes]) => [
    path,
    [bytes, { level: extensionOf(path) === "png" ? 0 : 3 }],
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) });
}

/** An archive's files, in memory. `name` is for messages. */
export function unzip(archive: Uint8Array, name: string): Files {
  let total = 0;
  try {
    // Sizes are summed in a pass of their own, so that a bomb is refused before any is unpacked.
    unzipSync(archive, {
      filter: ({ size, originalSize }) => (total += Math.max(size, originalSize), false),
    });
    if (total <= LIMITS.fileBytes) {
      const entries = unzipSync(archive, { filter: (entry) => !/[/\\]$/.test(entry.name) });
      return new Map(Object.entries(entries).map(([path, bytes]) => [normalize(path), bytes]));
    }
  } catch (error) {
    throw new GroutError(`${name} is damaged, or is not a zip archive (${messageOf(error)}).`);
  }
  throw new GroutError(`${name} unpacks to more than ${LIMITS.fileBytes / 2 ** 20} MB.`);
}
