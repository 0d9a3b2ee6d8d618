import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SIDE,
  forEachChunkIn,
  slotAt,
} from "../map/cells/chunk.ts";
import type { Plane } from "../map/cells/plane.ts";
import type { Id } from "../map/id.ts";
import type { Layer, Terrain } from "../map/records/schemas.ts";
import { intersect, type Rect } from "../map/rect.ts";
import { cellSize, planesOf, type Snapshot } from "../map/snapshot.ts";

/** The planes in which a terrain on this layer looks for neighbours. */
export function planesSeenBy(map: Snapshot, layer: Layer, terrain: Terrain): Plane[] {
  if (terrain.looksAt === "own-layer") return [planesOf(map, layer.id).tiles];
  const own = cellSize(map, layer);
  return map.layers.filter((other) => {
    const { width, height } = cellSize(map, other);
    return other.kind === "tile" && width === own.width && height === own.height;
  }).map(({ id }) => planesOf(map, id).tiles);
}

const counts = new Uint8Array(CHUNK_CELLS + 1);

/** Fills `marks` with a byte for each cell of `area`: 1 where it holds one of the sources. */
export function markSources(
  marks: Uint8Array,
  area: Rect,
  planes: readonly Plane[],
  sources: readonly Id[],
  bounds: Rect,
  outside: 0 | 1,
): void {
  const inside = intersect(area, bounds);
  marks.fill(outside, 0, area.width * area.height);
  if (!inside) return;
  const rowStart = (x: number, y: number) => (y - area.y) * area.width + x - area.x;
  for (let y = inside.y; outside && y < inside.y + inside.height; y++) {
    marks.fill(0, rowStart(inside.x, y), rowStart(inside.x, y) + inside.width);
  }
  forEachChunkIn(inside, (key, part) => {
    for (const plane of planes) {
      const chunk = plane.get(key);
      if (chunk && matchEntries(chunk, sources)) {
        markPart(marks, rowStart(part.x, part.y) | 0, area.width | 0, chunk, part);
      }
    }
  });
}

/** Fills `counts` for a chunk's palette, and says whether any entry counts. */
function matchEntries({ palette }: Chunk, sources: readonly Id[]): boolean {
  let any = 0, last = -1, count = 0;
  for (let index = 0; index * CELL_SIZE < palette.length; index++) {
    const source = palette[index * CELL_SIZE];
    if (source !== last) any |= count = sources.includes(last = source) ? 1 : 0;
    counts[index] = count;
  }
  return any !== 0;
}

function markPart(
  marks: Uint8Array,
  to: number,
  stride: number,
  { indices }: Chunk,
  part: Rect,
): void {
  const width = part.width | 0,
    first = slotAt(part.x, part.y),
    end = first + part.height * CHUNK_SIDE | 0;
  for (let from = first; from < end; from += CHUNK_SIDE, to += stride) {
    for (let i = 0; i < width; i++) marks[to + i] |= counts[indices[from + i]];
  }
}
