import { type Signal, signal } from "@preact/signals";
import { GroutError } from "../../shared/error.ts";
import type { ImageStore } from "../../shared/map/image-store.ts";
import type { ImageRef } from "../../shared/map/records/fields.ts";
import { imageKey, imagePixels } from "../../shared/picture/image-pixels.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import type { ImageSource } from "../../shared/picture/sprite-cache.ts";

interface Entry {
  image: ImageRef;
  pixels: Pixels | null | undefined;
  settled: Promise<unknown>;
  /** When it was last asked for. */
  used: number;
}

/** Past this, images that have not been asked for in a while are let go. */
const ROOMY_BYTES = 256 << 20, STALE_MS = 60_000;

const caches = new WeakMap<ImageStore, ImageCache>();

/** A store's images, decoded once for everything on the page. */
export class ImageCache {
  /** Goes up each time an image arrives or turns out to be missing. */
  readonly version: Signal<number> = signal(0);
  readonly #store: ImageStore;
  readonly #entries = new Map<string, Entry>();
  readonly #keys = new WeakMap<ImageRef, string>();

  static of(store: ImageStore): ImageCache {
    if (!caches.has(store)) caches.set(store, new ImageCache(store));
    return caches.get(store)!;
  }

  /** The same, and an effect that calls this runs again when an image arrives. */
  static watched(store: ImageStore): ImageCache {
    const cache = ImageCache.of(store);
    void cache.version.value;
    return cache;
  }

  private constructor(store: ImageStore) {
    this.#store = store;
    store.arrivals?.on((hash) => {
      for (const entry of this.#entries.values()) if (entry.image.hash === hash) this.#fetch(entry);
    });
  }

  get isLoading(): boolean {
    return this.#entries.values().some(({ pixels }) => pixels === undefined);
  }

  /** Starts loading an image that is not here yet. */
  readonly pixels: ImageSource = (image) => image.hash ? this.#entry(image).pixels : null;

  readonly load = async (image: ImageRef): Promise<Pixels | null> => {
    if (!image.hash) return null;
    const entry = this.#entry(image);
    await entry.settled;
    return entry.pixels ?? null;
  };

  #entry(image: ImageRef): Entry {
    if (!this.#keys.has(image)) this.#keys.set(image, imageKey(image));
    const key = this.#keys.get(image)!;
    let entry = this.#entries.get(key);
    if (!entry) {
      this.#makeRoom();
      this.#entries.set(
        key,
        entry = { image, pixels: undefined, settled: Promise.resolve(), used: 0 },
      );
      entry.settled = this.#fetch(entry);
    }
    entry.used = performance.now();
    return entry;
  }

  async #fetch(entry: Entry): Promise<void> {
    const png = await this.#store.get(entry.image.hash!).catch(() => undefined);
    const pixels = png ? await imagePixels(entry.image, png).catch(unlessDamaged) : null;
    if (pixels === entry.pixels) return;
    entry.pixels = pixels;
    this.version.value++;
  }

  #makeRoom(): void {
    let bytes = 0;
    for (const { pixels } of this.#entries.values()) bytes += pixels?.data.length ?? 0;
    for (const [key, { pixels, used }] of bytes > ROOMY_BYTES ? this.#entries : []) {
      if (pixels && performance.now() - used > STALE_MS) this.#entries.delete(key);
    }
  }
}

/** A damaged image shows as a missing one. */
function unlessDamaged(error: unknown): null {
  if (!(error instanceof GroutError)) reportError(error);
  return null;
}

export function imageData({ width, height, data }: Pixels): ImageData {
  return new ImageData(
    new Uint8ClampedArray(data.buffer, data.byteOffset, data.length),
    width,
    height,
  );
}
