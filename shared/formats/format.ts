import { GroutError } from "../error.ts";
import type { WholeMap } from "../map/snapshot.ts";

/** Named files. Paths are relative, with forward slashes. */
export type Files = Map<string, Uint8Array>;

/** Where a format finds the files that a map names. The caller decides what can be reached. */
export interface FileSource {
  /** Undefined where there is no such file. A path may start with `../`. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** The names directly in a folder; none where there is no such folder. */
  list(folder: string): Promise<string[]>;
  /** Set where several maps are exported together, sharing tilesets: the others' files so far. */
  siblings?: Files;
}

export interface ReadOptions {
  /** The map's width in cells, for a file that does not say. */
  width?: number;
  /** Lets a reader skip work that does not change the picture. */
  onlyToDraw?: boolean;
}

/** The file does not say how wide its map is: ask, and read it again with `width`. */
export class WidthNeeded extends GroutError {}

export interface ReadResult {
  /** One a level. */
  maps: WholeMap[];
  /** For the user: each missing file, and whatever had to change on the way in. */
  notes: string[];
}

export interface WriteResult {
  /** The map's own file first, then the tilesets and images that it needs, by path in the source. */
  files: Files;
  /** For the user, before saving: whatever this format cannot hold. */
  notes: string[];
}

/**
 * A file format: pure functions between maps and named files. Bad input throws a `GroutError`,
 * to which the caller adds the map file's name.
 */
export interface Format {
  read?(path: string, source: FileSource, options: ReadOptions): Promise<ReadResult>;
  /** `existing` is the place being written to, as it is now. */
  write?(map: WholeMap, path: string, existing: FileSource): Promise<WriteResult>;
}
