// An entry is a binary patch for one chunk of one plane. docs/architecture.md gives its layout.
import { createDecoder, readUint32, readUint8, readVarUint } from "lib0/decoding";
import { type Encoder, writeUint32, writeUint8, writeVarUint } from "lib0/encoding";
import { encoded } from "../../encoded.ts";
import { ALL_BITS, ALL_FLAGS, TILE_BITS, USER_BITS } from "../cells/cell.ts";
import { CELL_SIZE, CHUNK_CELLS, type ChunkKey, isChunkKey, numberValues } from "../cells/chunk.ts";
import { PLANE_NAMES, type PlaneName } from "../cells/plane.ts";
import type { Id } from "../id.ts";
import { check, readNumbers, readSlots, writeNumbers, writeSlots } from "./number-streams.ts";
import { readStamp, type Stamp, writeStamp } from "./stamp.ts";

const VERSION = 1;
const HEADER_BYTES = 10;
/** Set in a palette entry's flags when a source follows; otherwise it has the previous one's. */
const NEW_SOURCE = 0x80;

export interface Address {
  readonly layer: Id;
  readonly plane: PlaneName;
  readonly key: ChunkKey;
}

/** A chunk's cells with their stamps. `values` holds `CELL_SIZE` numbers a slot. */
export interface StampedCells {
  readonly values: Uint32Array;
  readonly stamps: Stamp[];
}

/** A decoded entry. Write `i` sets `slots[i]` to `palette` entry `valueNumbers[i]`. */
export class Writes {
  count = 0;
  readonly slots: Uint16Array = new Uint16Array(CHUNK_CELLS);
  readonly palette: Uint32Array = new Uint32Array((CHUNK_CELLS + 1) * CELL_SIZE);
  readonly valueNumbers: Uint16Array = new Uint16Array(CHUNK_CELLS);
  readonly stamps: Stamp[] = [0];
  readonly stampNumbers: Uint16Array = new Uint16Array(CHUNK_CELLS);
}

export function isValidCell(plane: PlaneName, source: Id, data: number, flags: number): boolean {
  if (source !== 0) return plane === "tiles" && (data & ~TILE_BITS) === 0 && flags <= ALL_FLAGS;
  return flags === 0 && (data & (plane === "bits" ? ~USER_BITS : ALL_BITS)) === 0;
}

const stampNumbers = new Uint16Array(CHUNK_CELLS);

/** Encodes some of a chunk's cells. `slots` ascend, and there is at least one. */
export function encodeEntry(address: Address, cells: StampedCells, slots: Uint16Array): Uint8Array {
  return encoded((encoder) => writeEntry(encoder, address, cells, slots));
}

function writeEntry(
  encoder: Encoder,
  address: Address,
  cells: StampedCells,
  slots: Uint16Array,
): void {
  writeUint8(encoder, VERSION);
  writeUint32(encoder, address.layer);
  writeUint8(encoder, PLANE_NAMES.indexOf(address.plane));
  writeUint32(encoder, address.key);
  writeSlots(encoder, slots);

  const { palette, size, numbers } = numberValues(cells.values, slots);
  writeVarUint(encoder, size - 1);
  for (let at = CELL_SIZE; at < size * CELL_SIZE; at += CELL_SIZE) {
    const isNew = palette[at] !== palette[at - CELL_SIZE];
    writeUint8(encoder, palette[at + 2] | (isNew ? NEW_SOURCE : 0));
    if (isNew) writeUint32(encoder, palette[at]);
    writeVarUint(encoder, palette[at + 1]);
  }
  writeNumbers(encoder, numbers, slots.length, size - 1);

  const distinct = new Map<Stamp, number>();
  for (let i = 0, last: Stamp = -1, number = 0; i < slots.length; i++) {
    const stamp = cells.stamps[slots[i]];
    if (stamp !== last) {
      number = distinct.get(last = stamp) ?? 0;
      if (number === 0) distinct.set(stamp, number = distinct.size + 1);
    }
    stampNumbers[i] = number;
  }
  writeVarUint(encoder, distinct.size);
  for (const stamp of distinct.keys()) writeStamp(encoder, stamp);
  writeNumbers(encoder, stampNumbers, slots.length, distinct.size);
}

/** Null for what is not an entry of this version. Such bytes are left alone. */
export function readAddress(entry: Uint8Array): Address | null {
  if (entry.length < HEADER_BYTES || entry[0] !== VERSION) return null;
  const decoder = createDecoder(entry);
  decoder.pos = 1;
  const layer = readUint32(decoder), plane = PLANE_NAMES[readUint8(decoder)];
  const key = readUint32(decoder);
  return plane && isChunkKey(key) ? { layer, plane, key } : null;
}

/** Whether a source's four bytes are in an entry, as they are if any of its writes has that source. */
export function mayName(entry: Uint8Array, source: Id): boolean {
  for (let at = entry.indexOf(source & 255); at >= 0; at = entry.indexOf(source & 255, at + 1)) {
    if ((entry[at + 1] | entry[at + 2] << 8 | entry[at + 3] << 16) === source >>> 8) return true;
  }
  return false;
}

/** Fills `writes`. A malformed entry has none, so that every reader ignores all of it. */
export function decodeEntry(entry: Uint8Array, plane: PlaneName, writes: Writes): Writes {
  const decoder = createDecoder(entry), { palette, stamps } = writes;
  decoder.pos = HEADER_BYTES;
  try {
    const count = readSlots(decoder, writes.slots);

    const valueCount = readVarUint(decoder);
    check(valueCount >= 1 && valueCount <= count);
    for (let at = CELL_SIZE; at <= valueCount * CELL_SIZE; at += CELL_SIZE) {
      const first = readUint8(decoder), flags = first & ~NEW_SOURCE;
      const source = first & NEW_SOURCE ? readUint32(decoder) : palette[at - CELL_SIZE];
      const data = readVarUint(decoder);
      check(data <= ALL_BITS && isValidCell(plane, source, data, flags));
      palette[at] = source;
      palette[at + 1] = data;
      palette[at + 2] = flags;
    }
    readNumbers(decoder, writes.valueNumbers, count, valueCount);

    const stampCount = readVarUint(decoder);
    check(stampCount >= 1 && stampCount <= count);
    for (let number = 1; number <= stampCount; number++) {
      stamps[number] = readStamp(decoder);
      check(stamps[number] >= 0);
    }
    readNumbers(decoder, writes.stampNumbers, count, stampCount);

    check(decoder.pos === entry.length);
    writes.count = count;
  } catch {
    writes.count = 0;
  }
  return writes;
}
