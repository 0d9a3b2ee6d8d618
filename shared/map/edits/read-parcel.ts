// A parcel from the clipboard's text, which may hold anything.
import { decodeAny, fromBase64 } from "lib0/buffer";
import * as v from "valibot";
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { CELL_SIZE, type Chunk, CHUNK_CELLS } from "../cells/chunk.ts";
import { Region } from "../cells/region.ts";
import * as is from "../records/fields.ts";
import * as schemas from "../records/schemas.ts";
import type { Parcel } from "./parcel.ts";
import { PREFIX } from "./parcel-text.ts";

const MAX_CHUNKS = 2 * LIMITS.mapCells / CHUNK_CELLS;

function readChunk(paletteBytes: Uint8Array, indexBytes: Uint8Array): Chunk {
  const palette = new Uint32Array(new Uint8Array(paletteBytes).buffer);
  const { buffer, length } = new Uint8Array(indexBytes), size = palette.length / CELL_SIZE;
  const indices = length === CHUNK_CELLS ? new Uint8Array(buffer) : new Uint16Array(buffer);
  let highest = 0;
  for (let slot = 0; slot < indices.length; slot++) highest = Math.max(highest, indices[slot]);
  const fits = Number.isInteger(size) && highest < size && size <= CHUNK_CELLS + 1;
  if (indices.length !== CHUNK_CELLS || !fits) throw new RangeError("Not a chunk");
  return { palette: palette.fill(0, 0, CELL_SIZE), indices };
}

const bytes = v.instance(Uint8Array), key = is.integer(0, 2 ** 30 - 1);
const ratio = v.object({ x: is.between(1e-5, 1e5), y: is.between(1e-5, 1e5) });
const side = is.integer(1, 2 * LIMITS.coordinate);

const plane = v.pipe(
  v.array(v.tuple([key, bytes, bytes])),
  v.maxLength(MAX_CHUNKS),
  v.transform((chunks) => new Map(chunks.map(([key, ...parts]) => [key, readChunk(...parts)]))),
);

const region = v.pipe(
  v.array(v.tuple([key, v.nullable(v.pipe(bytes, v.length(CHUNK_CELLS)))])),
  v.maxLength(MAX_CHUNKS),
  v.transform((chunks) => {
    const region = new Region();
    for (const [key, cells] of chunks) {
      region.chunks.set(key, cells?.map((cell) => cell & 1) ?? new Uint8Array(CHUNK_CELLS).fill(1));
    }
    return () => region;
  }),
);

const parcel = v.object({
  keepsLayers: v.boolean(),
  tilesets: v.array(schemas.tileset),
  terrains: v.array(schemas.terrain),
  objectTypes: v.array(schemas.objectType),
  images: v.pipe(v.array(v.tuple([v.string(), bytes])), v.transform((images) => new Map(images))),
  clip: v.object({
    box: v.object({ x: is.coordinate, y: is.coordinate, width: side, height: side }),
    region,
    step: ratio,
    objects: v.pipe(v.string(), v.parseJson(), v.array(schemas.mapObject)),
    layers: v.pipe(
      v.array(
        v.object({
          layer: schemas.layer,
          scale: ratio,
          planes: v.object({ tiles: plane, bits: plane }),
        }),
      ),
      v.maxLength(LIMITS.layers),
    ),
  }),
});

/** Null for text that was not copied from a map. */
export function parcelFromText(text: string): Parcel | null {
  if (!text.startsWith(PREFIX)) return null;
  try {
    return v.parse(parcel, decodeAny(fromBase64(text.slice(PREFIX.length).trim())), {
      abortEarly: true,
    });
  } catch (cause) {
    throw new GroutError("The cells on the clipboard are damaged. Copy them again.", { cause });
  }
}
