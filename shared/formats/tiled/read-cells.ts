// From a tile layer's data, in any encoding, to a plane.

import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { ALL_BITS, type Cell, INDEX_BITS } from "../../map/cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  type ChunkKey,
  forEachChunkIn,
  slotAt,
  WORLD,
} from "../../map/cells/chunk.ts";
import type { Id } from "../../map/id.ts";
import { intersect, type Rect } from "../../map/rect.ts";
import { encodeText } from "../text.ts";
import type { TiledChunk, TiledLayer } from "./document.ts";
import { GID_NUMBER, orientationOfGid } from "./gids.ts";

const CACHE_SIZE = 1 << 14;

/** Which tileset each gid of one file belongs to. */
export class GidRanges {
  #ranges: { firstgid: number; id: Id }[];
  /** The last gid seen with each hash, and its cell. */
  #gids = new Uint32Array(CACHE_SIZE);
  #cells = new Array<Cell>(CACHE_SIZE);

  constructor(ranges: { firstgid: number; id: Id }[], readonly isHex: boolean) {
    this.#ranges = ranges.toSorted((a, b) => a.firstgid - b.firstgid);
  }

  /** `gid` is not 0. */
  cell(gid: number): Cell {
    const hash = (gid ^ gid >>> 28 << 10) & CACHE_SIZE - 1;
    if (this.#gids[hash] === gid) return this.#cells[hash];
    const number = gid & GID_NUMBER;
    const range = this.#ranges.findLast(({ firstgid }) => firstgid <= number);
    if (!range || number - range.firstgid > INDEX_BITS) {
      throw new GroutError(`It uses tile ${number}, which is in none of its tilesets.`);
    }

    const { bits, flags } = orientationOfGid(gid, this.isHex);
    this.#gids[hash] = gid;
    return this.#cells[hash] = { source: range.id, data: number - range.firstgid | bits, flags };
  }
}

/** The rectangles of data in a layer: one, or an infinite map's chunks. */
export function blocksOf(layer: TiledLayer, size: { width: number; height: number }): TiledChunk[] {
  const { x = 0, y = 0, width = size.width, height = size.height, data, chunks } = layer;
  const isBlank = data === undefined ||
    (typeof data === "string" ? !/\S/.test(data) : !data.length);
  const blocks = chunks ?? (isBlank ? [] : [{ x: 0, y: 0, width, height, data }]);
  return blocks.map((block) => {
    const moved = { ...block, x: block.x + Math.round(x), y: block.y + Math.round(y) };
    const cells = block.width * block.height, inside = intersect(moved, WORLD);
    if (cells > LIMITS.mapCells) {
      throw new GroutError(
        `The layer "${
          layer.name ?? ""
        }" is ${block.width}x${block.height} cells, and a layer holds at ` +
          `most ${LIMITS.mapCells}.`,
      );
    }
    if (cells !== (inside ? inside.width * inside.height : 0)) {
      throw new GroutError(
        `The layer "${layer.name ?? ""}" has cells more than ${LIMITS.coordinate} from the origin.`,
      );
    }
    return moved;
  });
}

export async function readCells(
  layer: TiledLayer,
  blocks: TiledChunk[],
  ranges: GidRanges,
): Promise<Map<ChunkKey, Chunk>> {
  const parts = new Map<ChunkKey, { block: Rect; gids: Uint32Array; part: Rect }[]>();
  for (const block of blocks) {
    const gids = await decodeGids(layer, block);
    forEachChunkIn(block, (key, part) => {
      if (!parts.has(key)) parts.set(key, []);
      parts.get(key)!.push({ block, gids, part });
    });
  }
  const plane = new Map<ChunkKey, Chunk>(), square = new Uint32Array(CHUNK_CELLS);
  for (const [key, inChunk] of parts) {
    square.fill(0);
    for (const { block, gids, part } of inChunk) copyPart(square, gids, block, part);
    const chunk = packGids(square, ranges);
    if (chunk) plane.set(key, chunk);
  }
  return plane;
}

function copyPart(square: Uint32Array, gids: Uint32Array, block: Rect, part: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const from = (y - block.y) * block.width + part.x - block.x, to = slotAt(part.x, y);
    for (let i = 0; i < part.width; i++) square[to + i] = gids[from + i];
  }
}

const BUCKET_BITS = 12, buckets = new Uint16Array(1 << BUCKET_BITS);
const distinct = new Uint32Array(CHUNK_CELLS + 1), numbers = new Uint16Array(CHUNK_CELLS);

/** A cell is one word here, so this takes half the time of `buildChunk`, which compares three. */
function packGids(square: Uint32Array, ranges: GidRanges): Chunk | undefined {
  let size = 1;
  buckets.fill(0);
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    const gid = square[slot];
    let number = 0;
    if (gid & GID_NUMBER) {
      let bucket = Math.imul(gid, 0x9e3779b1) >>> 32 - BUCKET_BITS;
      while ((number = buckets[bucket]) !== 0 && distinct[number] !== gid) {
        bucket = bucket + 1 & buckets.length - 1;
      }
      if (number === 0) distinct[buckets[bucket] = number = size++] = gid;
    }
    numbers[slot] = number;
  }
  if (size === 1) return undefined;
  const palette = new Uint32Array(size * CELL_SIZE);
  for (let number = 1, at = CELL_SIZE; number < size; number++, at += CELL_SIZE) {
    const { source, data, flags } = ranges.cell(distinct[number]);
    palette[at] = source, palette[at + 1] = data, palette[at + 2] = flags;
  }
  return { palette, indices: size <= 256 ? new Uint8Array(numbers) : numbers.slice() };
}

async function decodeGids(layer: TiledLayer, block: TiledChunk): Promise<Uint32Array> {
  const { data = [], width, height } = block, count = width * height;
  const { encoding = "base64", compression } = layer;
  try {
    let gids: Uint32Array;
    if (typeof data !== "string") gids = listedGids(data);
    else if (encoding === "csv") gids = csvGids(data);
    else if (encoding === "base64") gids = await packedGids(data, compression, count);
    else throw new GroutError(`Tiled has no encoding "${encoding}".`);
    if (gids.length === count) return gids;
    throw new GroutError(`It holds ${gids.length} cells where ${width}x${height} are expected.`);
  } catch (error) {
    if (!(error instanceof GroutError)) throw error;
    throw new GroutError(`The layer "${layer.name ?? ""}" cannot be read. ${error.message}`);
  }
}

const notANumber = () => new GroutError("It holds something that is not a tile's number.");

/** Some programs write gids signed. */
function listedGids(data: ArrayLike<number>): Uint32Array {
  const gids = new Uint32Array(data.length);
  for (let i = 0; i < gids.length; i++) {
    const gid = data[i];
    if (typeof gid !== "number" || (gid >>> 0 !== gid && (gid | 0) !== gid)) throw notANumber();
    gids[i] = gid;
  }
  return gids;
}

const SPACE = 32, COMMA = 44, ZERO = 48;

function csvGids(text: string): Uint32Array {
  // Bytes are quicker to walk than a string.
  const bytes = encodeText(text), gids = new Uint32Array(bytes.length + 1 >> 1);
  return gids.subarray(0, parseNumbers(bytes, gids));
}

/** Returns how many there are. */
function parseNumbers(bytes: Uint8Array, gids: Uint32Array): number {
  let count = 0, at = 0;
  while (at < bytes.length) {
    const first = bytes[at++];
    if (first === COMMA || first <= SPACE) continue;
    let gid = first - ZERO, digit;
    if (gid < 0 || gid > 9) throw notANumber();
    for (; at < bytes.length && (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) {
      gid = gid * 10 + digit;
    }
    if (gid > ALL_BITS) throw notANumber();
    gids[count++] = gid;
  }
  return count;
}

export function decodeBase64(text: string): Uint8Array {
  try {
    const letters = atob(text), bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return bytes;
  } catch {
    throw new GroutError("Its base64 data is damaged.");
  }
}

async function packedGids(
  text: string,
  compression: string | undefined,
  count: number,
): Promise<Uint32Array> {
  let bytes = decodeBase64(text);
  if (compression === "zlib" || compression === "gzip" || compression === "zstd") {
    const { decompress } = await import("../decompress.ts");
    bytes = await decompress(bytes, compression, count * 4);
  } else if (compression) {
    throw new GroutError(`Tiled has no compression "${compression}".`);
  }
  // Both are buffers of their own, and every machine that runs Grout is little-endian, as Tiled is.
  return new Uint32Array(bytes.buffer, 0, bytes.length >> 2);
}
