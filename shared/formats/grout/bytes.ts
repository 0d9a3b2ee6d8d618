// The values that a .grout file is made of. Each takes a multiple of four bytes.
import { GroutError } from "../../error.ts";
import { encodeText } from "../text.ts";

/** A shorter run of equal words costs more to mark than to spell out. */
const MIN_REPEAT = 3;

export class ByteWriter {
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Signed or not. */
  ints(...values: number[]): void {
    let at = this.#take(values.length * 4);
    for (const value of values) this.#view.setUint32((at += 4) - 4, value, true);
  }

  floats(...values: number[]): void {
    let at = this.#take(values.length * 4);
    // Adding 0 turns -0 into 0.
    for (const value of values) this.#view.setFloat32((at += 4) - 4, value + 0, true);
  }

  /** The count, the bytes, then one to four zero bytes, so that C can use text where it lies. */
  blob(bytes: Uint8Array): void {
    this.ints(bytes.length);
    const at = this.#take((bytes.length & ~3) + 4);
    this.#bytes.set(bytes, at);
  }

  text(text: string): void {
    this.blob(encodeText(text));
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.ints(items.length);
    for (const item of items) write(item);
  }

  words(words: Uint32Array | Uint8Array, start = 0, end: number = words.length): void {
    let at = this.#take((end - start) * 4);
    const view = this.#view;
    for (let i = start; i < end; i++, at += 4) view.setUint32(at, words[i], true);
  }

  /** A count n, then n words; or -n, then one word that stands n times. */
  runs(words: Uint32Array | Uint8Array): void {
    let spelt = 0;
    const spellUpTo = (end: number) => {
      if (end === spelt) return;
      this.ints(end - spelt);
      this.words(words, spelt, end);
    };
    for (let start = 0, end = 0; start < words.length; start = end) {
      while (end < words.length && words[end] === words[start]) end++;
      if (end - start < MIN_REPEAT) continue;
      spellUpTo(start);
      this.ints(start - end, words[start]);
      spelt = end;
    }
    spellUpTo(words.length);
  }

  /** A tag of four letters, the body's size, and the body. */
  section(tag: string, writeBody: () => void): void {
    const at = this.#take(8);
    this.#bytes.set(encodeText(tag), at);
    writeBody();
    this.#view.setUint32(at + 4, this.#length - at - 8, true);
  }

  finish(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }

  #take(size: number): number {
    const at = this.#length;
    this.#length += size;
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length, this.#bytes.length * 2));
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    return at;
  }
}

export function damaged(how: string): GroutError {
  return new GroutError(`The file is damaged: ${how}.`);
}

export class ByteReader {
  readonly #view: DataView;
  #at = 0;

  constructor(readonly source: Uint8Array, readonly what: string) {
    this.#view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  get isDone(): boolean {
    return this.#at === this.source.length;
  }

  uint(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  int(): number {
    return this.uint() | 0;
  }

  bytes(size: number): Uint8Array {
    const at = this.#take(size);
    return this.source.subarray(at, at + size);
  }

  blob(): Uint8Array {
    const size = this.uint();
    return this.bytes(size - size % 4 + 4).subarray(0, size);
  }

  #take(size: number): number {
    if (size > this.source.length - this.#at) throw damaged(`${this.what} ends too soon`);
    return (this.#at += size) - size;
  }
}
