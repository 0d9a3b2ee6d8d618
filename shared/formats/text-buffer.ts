import { concatBytes } from "@noble/hashes/utils.js";

const encoder = new TextEncoder();
const COMMA = 44, ZERO = 48;
/** Ten digits and a comma. */
const MAX_NUMBER_BYTES = 11;
const PART_BYTES = 1 << 20;

/** The digits of each small number, first digit lowest, and how many they are. */
const TABLE_SIZE = 10_000,
  DIGITS = new Uint32Array(TABLE_SIZE),
  LENGTHS = new Uint8Array(TABLE_SIZE);
for (let value = 0; value < TABLE_SIZE; value++) {
  const lead = Math.floor(value / 10), before = lead && LENGTHS[lead];
  DIGITS[value] = (lead && DIGITS[lead]) | ZERO + value % 10 << before * 8;
  LENGTHS[value] = before + 1;
}

/** Writes from `end` on, and returns the new end. */
function writeNumbers(values: Uint32Array | Uint8Array, view: DataView, end: number): number {
  for (let i = 0; i < values.length; i++) {
    if (i > 0) view.setUint8(end++, COMMA);
    const value = values[i];
    if (value < TABLE_SIZE) {
      // Writes four bytes whatever the number's length. The spare ones are overwritten next.
      view.setUint32(end, DIGITS[value], true);
      end += LENGTHS[value];
    } else {
      const digits = String(value);
      for (let at = 0; at < digits.length; at++) view.setUint8(end++, digits.charCodeAt(at));
    }
  }
  return end;
}

/** Builds a text file as bytes, as joining millions of numbers into strings is slow. */
export class TextBuffer {
  #bytes = new Uint8Array(PART_BYTES);
  #length = 0;
  /** What came before `#bytes`. Growing one array would copy it again and again. */
  #full: Uint8Array[] = [];

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    this.#full.push(this.#bytes.subarray(0, this.#length));
    this.#bytes = new Uint8Array(Math.max(more, PART_BYTES));
    this.#length = 0;
  }

  text(text: string): void {
    this.#reserve(text.length * 3);
    this.#length += encoder.encodeInto(text, this.#bytes.subarray(this.#length)).written;
  }

  /** In decimal, with commas between. */
  numbers(values: Uint32Array | Uint8Array): void {
    this.#reserve(values.length * MAX_NUMBER_BYTES);
    this.#length = writeNumbers(values, new DataView(this.#bytes.buffer), this.#length);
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
    return concatBytes(...this.#full, this.#bytes.subarray(0, this.#length));
  }
}
