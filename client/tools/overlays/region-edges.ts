import {
  CHUNK_SIDE,
  type ChunkKey,
  chunkKeyAt,
  chunkRect,
} from "../../../shared/map/cells/chunk.ts";
import type { Region } from "../../../shared/map/cells/region.ts";

const LAST = CHUNK_SIDE - 1;
const known = new WeakMap<Region, Map<ChunkKey, number[]>>();

/** The lines round a region's cells in one chunk, in cells: x, y, x, y for each. */
export function edgesIn(region: Region, key: ChunkKey): number[] {
  if (!known.has(region)) known.set(region, new Map());
  const byChunk = known.get(region)!;
  if (!byChunk.has(key)) byChunk.set(key, findEdges(region, key));
  return byChunk.get(key)!;
}

function findEdges(region: Region, key: ChunkKey): number[] {
  const members = region.chunks.get(key)!, { x, y } = chunkRect(key), edges: number[] = [];
  const isFull = !members.includes(0);
  for (const across of [true, false]) {
    // Slots from one line of cells to the next, and along a line.
    const [step, along] = across ? [CHUNK_SIDE, 1] : [1, CHUNK_SIDE];
    for (const side of [-1, 1]) {
      const far = side * CHUNK_SIDE, rim = side < 0 ? 0 : LAST;
      const next = region.chunks.get(across ? chunkKeyAt(x, y + far) : chunkKeyAt(x + far, y));
      for (let line = isFull ? rim : 0; line <= (isFull ? rim : LAST); line++) {
        const beyond = line === rim ? next : members, from = ((line + side) & LAST) * step;
        const at = line + (side > 0 ? 1 : 0);
        for (let i = 0, start = -1; i <= CHUNK_SIDE; i++) {
          const isEdge = i <= LAST && members[line * step + i * along] &&
            !beyond?.[from + i * along];
          if (isEdge && start < 0) start = i;
          if (isEdge || start < 0) continue;
          if (across) edges.push(x + start, y + at, x + i, y + at);
          else edges.push(x + at, y + start, x + at, y + i);
          start = -1;
        }
      }
    }
  }
  return edges;
}
