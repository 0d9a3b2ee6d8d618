import { CELL_SIZE, chunkRect, slotAt } from "../map/cells/chunk.ts";
import type { Layer } from "../map/records/schemas.ts";
import { intersect } from "../map/rect.ts";
import { contentBounds, layerBounds, planesOf, type Snapshot } from "../map/snapshot.ts";

export interface MapSummary {
  name: string;
  orientation: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  infinite: boolean;
  /** Bottom first, without groups. */
  layers: { name: string; kind: string; filled?: number; objects?: number }[];
  tilesets: string[];
  terrains: string[];
}

export function summarise(map: Snapshot): MapSummary {
  const { name, orientation, tileWidth, tileHeight, bounds, extra } = map.settings;
  // An infinite map from Tiled has a size in its header, which limits nothing.
  const stated = (bounds ?? extra.tiled ?? {}) as { width?: number; height?: number };
  const size = stated.width && stated.height ? stated : contentBounds(map);
  const objects = Map.groupBy(map.objects, ({ layer }) => layer);
  return {
    name,
    orientation,
    width: Number(size?.width ?? 0),
    height: Number(size?.height ?? 0),
    tileWidth,
    tileHeight,
    infinite: bounds === null,
    layers: map.layers.filter(({ kind }) => kind !== "group").map((layer) => ({
      name: layer.name,
      kind: layer.kind,
      ...(layer.kind === "tile" && { filled: filledCells(map, layer) }),
      ...(layer.kind === "object" && { objects: objects.get(layer.id)?.length ?? 0 }),
    })),
    tilesets: map.tilesets.map(({ name }) => name),
    terrains: map.terrains.map(({ name }) => name),
  };
}

function filledCells(map: Snapshot, layer: Layer): number {
  const plane = planesOf(map, layer.id).tiles, bounds = layerBounds(map, layer);
  const sources = new Set([...map.tilesets, ...map.terrains].map(({ id }) => id));
  let filled = 0;
  for (const key of plane.keys()) {
    const chunk = plane.get(key), part = intersect(chunkRect(key), bounds);
    if (!chunk || !part) continue;
    const counts = Uint8Array.from(
      { length: chunk.palette.length / CELL_SIZE },
      (_, index) => +sources.has(chunk.palette[index * CELL_SIZE]),
    );
    for (let y = part.y; y < part.y + part.height; y++) {
      const start = slotAt(part.x, y);
      for (let i = 0; i < part.width; i++) filled += counts[chunk.indices[start + i]];
    }
  }
  return filled;
}
