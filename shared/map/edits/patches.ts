import {
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIDE,
  type ChunkKey,
  chunkRect,
} from "../cells/chunk.ts";
import { buildChunk, clipPlane, type Plane, type PlaneName, type SetCell } from "../cells/plane.ts";
import type { Region } from "../cells/region.ts";
import type { Id } from "../id.ts";
import type { Rect } from "../rect.ts";

/** A small part of an edit, such as one chunk or one object. A large edit may pause between them. */
export type Write = () => unknown;

/** Cells to write on one plane of one layer. */
export interface LayerPatch {
  layer: Id;
  plane: PlaneName;
  patch: Plane;
}

/** A plane whose chunks are made when first read, so a preview pays only for what is on screen. */
export function lazyPlane(
  keys: Pick<ReadonlySet<ChunkKey>, "has" | "keys">,
  make: (key: ChunkKey) => Chunk | undefined,
): Plane {
  const made = new Map<ChunkKey, Chunk | undefined>();
  return {
    keys: () => keys.keys(),
    get(key) {
      if (keys.has(key) && !made.has(key)) made.set(key, make(key));
      return made.get(key);
    },
  };
}

/** `clipPlane`, a chunk at a time as they are read. */
export function lazyClip(plane: Plane, area: Rect): Plane {
  return lazyPlane(
    new Set(plane.keys()),
    (key) => clipPlane({ keys: () => [key], get: () => plane.get(key) }, area).get(key),
  );
}

/** A patch over a region: `visit` calls `set` for the cell it is given, or does not. */
export function patchOver(
  region: Region,
  visit: (x: number, y: number, set: SetCell) => void,
): Plane {
  return lazyPlane(region.chunks, (key) => {
    const members = region.chunks.get(key)!, { x, y } = chunkRect(key);
    return buildChunk((set) => {
      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        if (members[slot]) visit(x + (slot & (CHUNK_SIDE - 1)), y + (slot >> CHUNK_SHIFT), set);
      }
    });
  });
}
