import { basename } from "pathe";
import { GroutError } from "../error.ts";
import { imageHash } from "../map/image-hash.ts";
import type { ImageRef } from "../map/records/fields.ts";
import { imageHashes, type Snapshot } from "../map/snapshot.ts";
import { pngSize } from "../picture/png.ts";
import type { FileSource, ReadResult } from "./format.ts";
import { relativePath, resolvePath } from "./paths.ts";
import { decodeText } from "./text.ts";

/** What a map's file says of an image. The size is used only while the image is missing. */
export type DeclaredImage = Partial<Pick<ImageRef, "width" | "height" | "colourKey">>;
type FoundImage = Pick<ImageRef, "hash" | "width" | "height">;

const missingImage = (name: string) =>
  `The image ${name || "of a tileset"} is missing. You can supply it later.`;

/** One reading of a map's file: the files that it names, its images, and notes for the user. */
export class Input {
  readonly images: Map<string, Uint8Array> = new Map();
  #notes = new Set<string>();
  #found = new Map<string, Promise<FoundImage | undefined>>();

  constructor(readonly path: string, readonly source: FileSource) {}

  /** A note is given once, however often it is made. */
  note(text: string): void {
    this.#notes.add(text);
  }

  noteMissingImage(name: string): void {
    this.note(missingImage(name));
  }

  /** For an image that the map turns out not to need. */
  forgetMissingImage(name: string): void {
    this.#notes.delete(missingImage(name));
  }

  /** A file that the map names, at its path or else beside the map, as when files are dropped. */
  async find(path: string): Promise<Uint8Array | undefined> {
    return await this.source.read(path) ??
      await this.source.read(resolvePath(this.path, basename(path)));
  }

  /** A file that must be there; the map's own by default. */
  async bytes(path: string = this.path): Promise<Uint8Array> {
    const bytes = await this.find(path);
    if (bytes) return bytes;
    const name = relativePath(this.path, path);
    throw new GroutError(path === this.path ? "There is no such file." : `${name} is missing.`);
  }

  async text(path: string = this.path): Promise<string> {
    return decodeText(await this.bytes(path));
  }

  /** Loads an image, by its path in the source. One that is missing is noted, and has no hash. */
  async image(path: string, declared: DeclaredImage = {}): Promise<ImageRef> {
    if (!this.#found.has(path)) this.#found.set(path, this.#loadImage(path));
    const { width = 0, height = 0, colourKey = null } = declared;
    const found = await this.#found.get(path) ?? { hash: null, width, height };
    return { ...found, path: relativePath(this.path, path), colourKey, quarters: null };
  }

  async #loadImage(path: string): Promise<FoundImage | undefined> {
    const png = await this.find(path), name = relativePath(this.path, path);
    if (!png) return void this.noteMissingImage(name);
    try {
      const { width, height } = pngSize(png), hash = imageHash(png);
      this.images.set(hash, png);
      return { hash, width, height };
    } catch (error) {
      if (!(error instanceof GroutError)) throw error;
      this.note(`The image ${name} was left out. ${error.message} You can supply a PNG later.`);
    }
  }

  /** The maps read, each with the images that it names. */
  result(...snapshots: Snapshot[]): ReadResult {
    const maps = snapshots.map((snapshot) => {
      const named = imageHashes(snapshot);
      return { snapshot, images: new Map([...this.images].filter(([hash]) => named.has(hash))) };
    });
    return { maps, notes: [...this.#notes] };
  }
}
