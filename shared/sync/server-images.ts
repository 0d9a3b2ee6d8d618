import { Emitter } from "../emitter.ts";
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { imageHash } from "../map/image-hash.ts";
import type { ImageStore } from "../map/image-store.ts";
import { getImage, missingImages, putImage } from "./api.ts";
import type { Link } from "./link.ts";
import { Refusal } from "./refusal.ts";

/** Keeps images beside a local copy of a map. */
export interface ImageCache {
  get(hash: string): Promise<Uint8Array | undefined>;
  put(hash: string, png: Uint8Array): Promise<void>;
}

const RETRY_MS = 500;
/** How long `get` waits for an image that the map names, as a teammate may still be sending it. */
const PATIENCE_MS = 10_000;

/** A live map's images. One that is added can be used at once, and is sent until it arrives. */
export class ServerImages implements ImageStore {
  /** Fires when `sending` changes. */
  readonly changes: Emitter = new Emitter();
  /** Fires with the hash of an image that has turned up after `get` gave up on it. */
  readonly arrivals: Emitter<string> = new Emitter();
  readonly refusals: Emitter<Refusal> = new Emitter();
  readonly sending: Set<Promise<void>> = new Set();

  readonly #link: Link;
  readonly #cache: ImageCache | undefined;
  readonly #held = new Map<string, Uint8Array>();
  readonly #fetching = new Map<string, Promise<Uint8Array | undefined>>();
  #closed = false;

  constructor(link: Link, cache?: ImageCache) {
    this.#link = link;
    this.#cache = cache;
  }

  async get(hash: string): Promise<Uint8Array | undefined> {
    const local = await this.#local(hash);
    if (local) return local;
    if (!this.#fetching.has(hash)) {
      this.#fetching.set(hash, new Promise((resolve) => this.#fetch(hash, resolve)));
    }
    return this.#fetching.get(hash);
  }

  async add(png: Uint8Array): Promise<string> {
    if (png.length > LIMITS.imageBytes) {
      throw new GroutError(`An image file holds at most ${LIMITS.imageBytes >> 20} MB.`);
    }
    const hash = imageHash(png), copy = new Uint8Array(png);
    this.#send(() => putImage(this.#link, hash, copy));
    await this.#keep(hash, copy);
    return hash;
  }

  /** Sends those that the server lacks, as it does after edits offline or a restored backup. */
  resend(hashes: string[]): void {
    if (hashes.length === 0) return;
    this.#send(async () => {
      for (const hash of await missingImages(this.#link, hashes)) {
        const png = await this.#local(hash);
        if (png) await putImage(this.#link, hash, png);
      }
    });
  }

  close(): void {
    this.#closed = true;
  }

  async #local(hash: string): Promise<Uint8Array | undefined> {
    return this.#held.get(hash) ?? await this.#cache?.get(hash);
  }

  async #keep(hash: string, png: Uint8Array): Promise<void> {
    this.#held.set(hash, png);
    await this.#cache?.put(hash, png);
  }

  async #fetch(hash: string, answer: (png?: Uint8Array) => void): Promise<void> {
    let waited = 0;
    for (let delay = 50; !this.#closed; delay = Math.min(2 * delay, 4 * RETRY_MS)) {
      const png = this.#held.get(hash) ?? await getImage(this.#link, hash).catch(() => undefined);
      if (png) {
        // A cache that is full only means fetching it again next time.
        this.#keep(hash, png).catch(() => {});
        answer(png);
        if (waited > PATIENCE_MS) this.arrivals.emit(hash);
        return;
      }
      await pause(delay);
      if ((waited += delay) > PATIENCE_MS) answer();
    }
    answer();
  }

  /** What was never delivered stays in `sending`, so that it never counts as saved. */
  #send(attempt: () => Promise<void>): void {
    const sending = this.#deliver(attempt).then((delivered) => {
      if (delivered) this.sending.delete(sending);
      this.changes.emit();
    });
    this.sending.add(sending);
    this.changes.emit();
  }

  async #deliver(attempt: () => Promise<void>): Promise<boolean> {
    while (!this.#closed) {
      try {
        await attempt();
        return true;
      } catch (error) {
        if (error instanceof Refusal && error.status < 500) {
          this.refusals.emit(error);
          return false;
        }
        await pause(RETRY_MS);
      }
    }
    return false;
  }
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
