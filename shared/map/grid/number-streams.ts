// The two kinds of list in an entry, each written in the shorter of two ways.
import { type Decoder, readUint8, readVarUint } from "lib0/decoding";
import { type Encoder, writeUint8, writeUint8Array, writeVarUint } from "lib0/encoding";
import { CHUNK_CELLS } from "../cells/chunk.ts";

export function check(holds: boolean): asserts holds {
  if (!holds) throw new RangeError("Malformed grid entry");
}

const BITMAP_BYTES = CHUNK_CELLS / 8;

/** Ascending slots: a count and that many (gap, length) runs, or 0 and a bitmap. */
export function writeSlots(encoder: Encoder, slots: Uint16Array): void {
  let runs = 1;
  for (let i = 1; i < slots.length; i++) if (slots[i] !== slots[i - 1] + 1) runs++;
  if (runs * 2 > BITMAP_BYTES) {
    const bitmap = new Uint8Array(BITMAP_BYTES);
    for (let i = 0; i < slots.length; i++) bitmap[slots[i] >> 3] |= 1 << (slots[i] & 7);
    writeVarUint(encoder, 0);
    return writeUint8Array(encoder, bitmap);
  }
  writeVarUint(encoder, runs);
  for (let i = 1, start = 0, end = 0; i <= slots.length; i++) {
    if (i < slots.length && slots[i] === slots[i - 1] + 1) continue;
    writeVarUint(encoder, slots[start] - end);
    writeVarUint(encoder, i - start);
    end = slots[i - 1] + 1;
    start = i;
  }
}

/** Returns how many slots it read. */
export function readSlots(decoder: Decoder, slots: Uint16Array): number {
  const runs = readVarUint(decoder);
  let count = 0;
  if (runs === 0) {
    for (let slot = 0; slot < CHUNK_CELLS; slot++) {
      if (decoder.arr[decoder.pos + (slot >> 3)] >> (slot & 7) & 1) slots[count++] = slot;
    }
    decoder.pos += BITMAP_BYTES;
  }
  for (let run = 0, slot = 0; run < runs; run++) {
    slot += readVarUint(decoder);
    const end = slot + readVarUint(decoder);
    check(end <= CHUNK_CELLS);
    while (slot < end) slots[count++] = slot++;
  }
  return count;
}

const RUNS = 0, PACKED = 1;

/**
 * `count` numbers from 1 to `highest`: nothing if that is 1, else a mode byte and either (number,
 * length) runs or the numbers less one, packed into as few bits as they need.
 */
export function writeNumbers(
  encoder: Encoder,
  numbers: Uint16Array,
  count: number,
  highest: number,
): void {
  if (highest === 1) return;
  const width = 32 - Math.clz32(highest - 1), packedBytes = Math.ceil(count * width / 8);
  let runs = 1;
  for (let i = 1; i < count; i++) if (numbers[i] !== numbers[i - 1]) runs++;
  if (runs * 2 < packedBytes) {
    writeUint8(encoder, RUNS);
    for (let i = 1, start = 0; i <= count; i++) {
      if (i < count && numbers[i] === numbers[start]) continue;
      writeVarUint(encoder, numbers[start]);
      writeVarUint(encoder, i - start);
      start = i;
    }
    return;
  }
  const packed = new Uint8Array(packedBytes);
  let held = 0, bits = 0, at = 0;
  for (let i = 0; i < count; i++) {
    held |= (numbers[i] - 1) << bits;
    for (bits += width; bits >= 8; bits -= 8, held >>>= 8) packed[at++] = held;
  }
  if (bits > 0) packed[at] = held;
  writeUint8(encoder, PACKED);
  writeUint8Array(encoder, packed);
}

export function readNumbers(
  decoder: Decoder,
  numbers: Uint16Array,
  count: number,
  highest: number,
): void {
  if (highest === 1) return void numbers.fill(1, 0, count);
  const mode = readUint8(decoder);
  if (mode === RUNS) {
    for (let i = 0; i < count;) {
      const number = readVarUint(decoder), end = i + readVarUint(decoder);
      check(number >= 1 && number <= highest && end <= count);
      while (i < end) numbers[i++] = number;
    }
    return;
  }
  check(mode === PACKED);
  const width = 32 - Math.clz32(highest - 1), { arr } = decoder;
  let held = 0, bits = 0, at = decoder.pos, top = 0;
  for (let i = 0; i < count; i++) {
    for (; bits < width; bits += 8) held |= arr[at++] << bits;
    const number = numbers[i] = (held & ((1 << width) - 1)) + 1;
    if (number > top) top = number;
    held >>>= width;
    bits -= width;
  }
  check(top <= highest);
  decoder.pos = at;
}
