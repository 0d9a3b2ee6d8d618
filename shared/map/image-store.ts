import type { Emitter } from "../emitter.ts";
import { imageHash } from "./image-hash.ts";
import type { Images } from "./snapshot.ts";

/** Where a map's images are kept. They stay out of the document, each under its hash. */
export interface ImageStore {
  /** Undefined where there is no such image. */
  get(hash: string): Promise<Uint8Array | undefined>;
  /** Returns the PNG's hash once `get` can find it. */
  add(png: Uint8Array): Promise<string>;
  /** Fires with the hash of an image that turned up after `get` had given up on it. */
  readonly arrivals?: Emitter<string>;
}

export class MemoryImages implements ImageStore {
  readonly #images: Map<string, Uint8Array>;

  constructor(images: Images = new Map()) {
    this.#images = new Map(images);
  }

  get(hash: string): Promise<Uint8Array | undefined> {
    return Promise.resolve(this.#images.get(hash));
  }

  add(png: Uint8Array): Promise<string> {
    const hash = imageHash(png);
    this.#images.set(hash, new Uint8Array(png));
    return Promise.resolve(hash);
  }
}
