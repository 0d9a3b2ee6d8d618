const encoder = new TextEncoder();
const COMMA = 44, ZERO = 48;
/** Ten digits and a comma. */
const MAX_NUMBER_BYTES = 11;

/** Builds a text file as bytes, as joining millions of numbers into strings is slow. */
export class TextBuffer {
  #bytes = new Uint8Array(1 << 16);
  #length = 0;

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const larger = new Uint8Array(Math.max(this.#length + more, this.#bytes.length * 2));
    larger.set(this.#bytes.subarray(0, this.#length));
    this.#bytes = larger;
  }

  text(text: string): void {
    this.#reserve(text.length * 3);
    this.#length += encoder.encodeInto(text, this.#bytes.subarray(this.#length)).written;
  }

  /** In decimal, with commas between. */
  numbers(values: Uint32Array | Uint8Array): void {
    this.#reserve(values.length * MAX_NUMBER_BYTES);
    const bytes = this.#bytes;
    let end = this.#length;
    for (let i = 0; i < values.length; i++) {
      if (i > 0) bytes[end++] = COMMA;
      let value = values[i];
      end++;
      for (let power = 10; power <= value; power *= 10) end++;
      let at = end;
      do {
        const rest = value / 10 >>> 0;
        bytes[--at] = ZERO + value - rest * 10;
        value = rest;
      } while (value > 0);
    }
    this.#length = end;
  }

  /** A grid, a row a line, so that one changed cell changes one line. */
  rows(values: Uint32Array, width: number, indent = ""): void {
    for (let at = 0; at < values.length; at += width) {
      this.text(at === 0 ? `\n${indent}` : `,\n${indent}`);
      this.numbers(values.subarray(at, at + width));
    }
    this.text("\n");
  }

  finish(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }
}
