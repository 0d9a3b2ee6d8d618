import { CELL_SIZE, CHUNK_CELLS, forEachChunkIn, slotAt } from "../map/cells/chunk.ts";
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
  forEachChunkIn(inside, (key, { x, y, width, height }) => {
    for (const plane of planes) {
      const chunk = plane.get(key);
      if (!chunk) continue;
      const { palette, indices } = chunk;
      for (let index = 0; index * CELL_SIZE < palette.length; index++) {
        counts[index] = sources.includes(palette[index * CELL_SIZE]) ? 1 : 0;
      }
      for (let row = y; row < y + height; row++) {
        const from = slotAt(x, row), to = rowStart(x, row);
        for (let i = 0; i < width; i++) marks[to + i] |= counts[indices[from + i]];
      }
    }
  });
}
