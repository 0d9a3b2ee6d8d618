// A few cells on their own, as a map, for an icon to show.
import { type Cell, EMPTY, PINNED, terrainCell } from "../../shared/map/cells/cell.ts";
import { buildPlane, NO_CELLS } from "../../shared/map/cells/plane.ts";
import { checked, findById } from "../../shared/map/records/record.ts";
import { layer as layerSchema, type Terrain } from "../../shared/map/records/schemas.ts";
import { grow, type Rect, union } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import { listLayer } from "../../shared/picture/draw-list.ts";
import { innerTile } from "../../shared/picture/far-cells.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { sceneOf } from "../../shared/picture/scene.ts";
import { SpriteCache } from "../../shared/picture/sprite-cache.ts";

/** Row-major. */
export interface Pattern {
  width: number;
  height: number;
  cells: readonly Cell[];
}

const LAYER = checked(layerSchema, { id: 1 }, "a swatch");
/** A larger pattern shows only its top-left corner. */
const MOST_SIDE = 64;

/** A map that holds the pattern in another map's art, and the box that its tiles cover. */
export function swatch(source: Snapshot, pattern: Pattern): { map: Snapshot; box: Rect } {
  const width = Math.min(MOST_SIDE, pattern.width), height = Math.min(MOST_SIDE, pattern.height);
  const area = { x: 0, y: 0, width, height };
  const tiles = buildPlane(area, (x, y, set) => {
    const { source, data, flags } = pattern.cells[y * pattern.width + x] ?? EMPTY;
    set(x, y, source, data, flags);
  });
  const map: Snapshot = {
    ...source,
    settings: { ...source.settings, bounds: grow(area, 1), background: null },
    layers: [LAYER],
    objects: [],
    cells: new Map([[LAYER.id, { tiles, bits: NO_CELLS }]]),
  };
  // Where tiles lie follows from the records, so no image needs to be here yet.
  const scene = sceneOf(map), sprites = new SpriteCache(() => blankPixels(0, 0));
  const own = projectionOf(map).areaBox(area);
  let box: Rect | null = null;
  listLayer({ scene, sprites, box: grow(own, 1e6) }, scene.layers[0], (sprite, x, y) => {
    box = union(box, {
      x: x + sprite.x,
      y: y + sprite.y,
      width: sprite.width,
      height: sprite.height,
    });
  });
  return { map, box: box ?? own };
}

/** A small island, or one whole tile of a terrain that does not join itself. */
export function terrainPattern(map: Snapshot, terrain: Terrain): Pattern {
  const tileset = findById(map.tilesets, terrain.tileset);
  if (tileset && terrain.neighbours?.includes(terrain.id) === false) {
    const cell = { source: terrain.id, data: innerTile(terrain, tileset), flags: PINNED };
    return { width: 1, height: 1, cells: [cell] };
  }
  return { width: 2, height: 2, cells: Array(4).fill(terrainCell(terrain.id)) };
}
