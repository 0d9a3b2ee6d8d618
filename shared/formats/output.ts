import { basename, normalize } from "pathe";
import { imageHash } from "../map/image-hash.ts";
import type { ImageRef } from "../map/records/fields.ts";
import type { WholeMap } from "../map/snapshot.ts";
import type { Files, FileSource, WriteResult } from "./format.ts";
import { extensionOf, isSafePath, relativePath, resolvePath, safeName, stemOf } from "./paths.ts";
import { encodeText } from "./text.ts";

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

const toBytes = (content: Uint8Array | string) =>
  typeof content === "string" ? encodeText(content) : content;

/**
 * One writing of a map: the files that go with it, and notes for the user. Whatever the map says,
 * every file lands in the map's folder or below. Paths given and returned are relative to the map.
 */
export class Output {
  #files: Files = new Map();
  /** Those and other maps' files, by path in lower case: some systems ignore it. */
  #taken: Files = new Map();
  #notes = new Set<string>();

  constructor(readonly map: WholeMap, readonly path: string, readonly existing: FileSource) {
    for (const [other, bytes] of existing.siblings ?? []) {
      this.#taken.set(relativePath(path, other).toLowerCase(), bytes);
    }
  }

  /** A note is given once, however often it is made. */
  note(text: string): void {
    this.#notes.add(text);
  }

  /** A file of the format's own, which replaces an earlier export. Returns the path to name it by. */
  add(wanted: string, content: Uint8Array | string): string {
    const bytes = toBytes(content), first = safePath(wanted, extensionOf(wanted));
    let path = first;
    for (let count = 2; this.#isTaken(path, bytes); count++) path = suffixed(first, count);
    return this.#put(path, bytes);
  }

  /**
   * A PNG file. Returns the path to name it by. The same image already at its path is used there,
   * even outside the map's folder. A differing one is left alone, and this one takes another name.
   */
  async addPng(wanted: string, png: Uint8Array): Promise<string> {
    let path = safePath(wanted, "png");
    if (path !== wanted && extensionOf(wanted) === "png") {
      const there = await this.existing.read(resolvePath(this.path, wanted));
      if (there && sameBytes(there, png)) return wanted;
    }
    const first = path, differs = await this.#differsOnDisk(first, png);
    for (let count = 0; this.#isTaken(path, png) || await this.#differsOnDisk(path, png); count++) {
      path = suffixed(first, imageHash(png).slice(0, 8) + (count ? `-${count + 1}` : ""));
    }
    if (differs) this.note(`${first} holds another image and is left alone. The map uses ${path}.`);
    return this.#put(path, png);
  }

  /**
   * One of the map's images, with quarter tiles expanded. `name` serves if it has no path. A missing
   * image is noted, and keeps its path. Pass `keepsColourKey` where the format can state the key.
   */
  async addImage(ref: ImageRef, name: string, keepsColourKey = false): Promise<string> {
    const wanted = ref.path || `${safeName(name, "image")}.png`;
    const png = ref.hash ? this.map.images.get(ref.hash) : undefined;
    if (!png) {
      this.note(`The image ${wanted} is missing from the map, so it is not exported.`);
      return wanted;
    }
    const colourKey = keepsColourKey ? null : ref.colourKey;
    if (!ref.quarters && !colourKey) return await this.addPng(wanted, png);
    const { imagePixels } = await import("../picture/image-pixels.ts");
    const { encodePng } = await import("../picture/png.ts");
    const made = await encodePng(await imagePixels({ ...ref, colourKey }, png));
    const suffix = ref.quarters ? `expanded-${ref.quarters.x}-${ref.quarters.y}` : "transparent";
    return await this.addPng(suffixed(safePath(wanted, "png"), suffix), made);
  }

  /** Takes the content of the map's own file. */
  result(content: Uint8Array | string): WriteResult {
    const files = new Map([[this.path, toBytes(content)], ...this.#files]);
    return { files, notes: [...this.#notes] };
  }

  async #differsOnDisk(path: string, bytes: Uint8Array): Promise<boolean> {
    const there = await this.existing.read(resolvePath(this.path, path));
    return there !== undefined && !sameBytes(there, bytes);
  }

  #isTaken(path: string, bytes: Uint8Array): boolean {
    const other = this.#taken.get(path.toLowerCase());
    return other
      ? !sameBytes(other, bytes)
      : path.toLowerCase() === basename(this.path).toLowerCase();
  }

  #put(path: string, bytes: Uint8Array): string {
    this.#taken.set(path.toLowerCase(), bytes);
    this.#files.set(resolvePath(this.path, path), bytes);
    return path;
  }
}

/** The path itself where it is safe and has this extension; else its name, beside the map. */
function safePath(wanted: string, extension: string): string {
  const path = normalize(wanted);
  return isSafePath(path) && extensionOf(path) === extension
    ? path
    : `${safeName(stemOf(path), "file")}.${extension}`;
}

function suffixed(path: string, suffix: string | number): string {
  return path.replace(/\.[^.]*$/, (extension) => `-${suffix}${extension}`);
}
