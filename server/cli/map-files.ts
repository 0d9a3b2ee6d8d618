// What the commands that read and write map files have in common.
import { basename, dirname, normalize } from "pathe";
import { GroutError } from "../../shared/error.ts";
import {
  type ReadOptions,
  type ReadResult,
  WidthNeeded,
  type WriteResult,
} from "../../shared/formats/format.ts";
import { formatFor, readMaps, writeMap } from "../../shared/formats/formats.ts";
import { printable } from "../../shared/formats/text.ts";
import { NAME_FIELD, writeMaps, type Written } from "../../shared/formats/write-many.ts";
import type { WholeMap } from "../../shared/map/snapshot.ts";
import { caselessSource, folderSource, writeFiles } from "./disk.ts";

export interface ReadFlags {
  level?: string;
  width?: string;
}

export function printNotes(notes: Iterable<string>): void {
  for (const note of notes) console.error(`Note: ${printable(note)}`);
}

/** Runs a reader with the command line's flags, and prints its notes. */
export async function readWith(
  { width }: ReadFlags,
  read: (options: ReadOptions) => Promise<ReadResult>,
): Promise<WholeMap[]> {
  if (width !== undefined && !/^[1-9]\d*$/.test(width)) {
    throw new GroutError(`--width is a whole number of cells, not "${width}".`);
  }
  try {
    const { maps, notes } = await read({ width: width === undefined ? undefined : Number(width) });
    printNotes(notes);
    return maps;
  } catch (error) {
    if (error instanceof WidthNeeded) error.message += " Give it with --width.";
    throw error;
  }
}

export function readLevels(
  file: string,
  flags: ReadFlags,
  more: ReadOptions = {},
): Promise<WholeMap[]> {
  return readWith(
    flags,
    (options) => readMaps(basename(file), caselessSource(dirname(file)), { ...options, ...more }),
  );
}

/** Where maps are written: one file, or with `{name}` in its path a file for each. */
export class Destination {
  readonly takesMany: boolean;
  readonly #root: string;
  readonly #pattern: string;
  readonly #written: Written = new WeakMap();

  constructor(output: string) {
    formatFor(output, "writes");
    const parts = normalize(output).split("/");
    const first = parts.findIndex((part) => part.includes(NAME_FIELD));
    this.takesMany = first >= 0;
    this.#pattern = parts.splice(first).join("/");
    this.#root = [...parts, "."].join("/");
  }

  /** Returns the notes, and the files that changed. */
  async write(maps: readonly WholeMap[]): Promise<{ notes: string[]; changed: string[] }> {
    const existing = folderSource(this.#root);
    const { files, notes }: WriteResult = this.takesMany
      ? await writeMaps(maps, this.#pattern, existing, this.#written)
      : await writeMap(maps[0], this.#pattern, existing);
    const changed = writeFiles(this.#root, files).map((path) => normalize(`${this.#root}/${path}`));
    return { notes, changed };
  }
}
