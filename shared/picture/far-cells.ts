// Where cells are about two pixels wide or less, each is one colour and nothing is resolved. The work then
// follows the number of pixels, however large the map is.
import { casesOf } from "../autotile/cases.ts";
import { drawMask, hasArt } from "../autotile/resolve.ts";
import { INDEX_BITS } from "../map/cells/cell.ts";
import { CELL_SIZE, type Chunk, chunkKeyAt, slotAt } from "../map/cells/chunk.ts";
import type { Plane } from "../map/cells/plane.ts";
import type { Id } from "../map/id.ts";
import { findById } from "../map/records/record.ts";
import type { Terrain, Tileset } from "../map/records/schemas.ts";
import { intersect, type Point, type Rect } from "../map/rect.ts";
import { layerBounds, type Snapshot } from "../map/snapshot.ts";
import { type Bitmap, type Colour, multiplied, over, parseColour, WHITE } from "./bitmap.ts";
import type { Projection } from "./projection.ts";
import type { ShownLayer } from "./scene.ts";
import type { Sprite } from "./sprite.ts";
import type { SpriteCache } from "./sprite-cache.ts";

/** Gives the function from a cell's data to its colour, for one tileset or terrain. */
export type CellColours = (source: Id) => (data: number) => Colour;

const MOST_SAMPLES_A_SIDE = 4;

/** How far a step of one cell goes along each axis. Two steps even out a stagger. */
function steps(projection: Projection): [Point, Point] {
  const origin = projection.cellBox(0, 0);
  const step = ({ x, y }: Point) => ({ x: (x - origin.x) / 2, y: (y - origin.y) / 2 });
  return [step(projection.cellBox(2, 0)), step(projection.cellBox(0, 2))];
}

/** In square picture pixels. */
export function cellArea(projection: Projection): number {
  const [across, down] = steps(projection);
  return across.x * down.y - across.y * down.x;
}

/** The tile that a terrain shows where it has neighbours all round. */
export function innerTile(terrain: Terrain, tileset: Tileset): number {
  const cases = casesOf(terrain, tileset);
  return (cases.get(255) ?? cases.get(15))?.variants[0].data ?? 0;
}

export function tileColours(map: Snapshot, shown: ShownLayer, sprites: SpriteCache): CellColours {
  const area = cellArea(shown.projection), mask = drawMask(map, shown.layer) & INDEX_BITS;
  const ink = { tint: WHITE, fillsEdges: false };
  const tinted = (colour: Colour) => multiplied(colour, shown.ink.tint);
  /** A tile's mean colour, as strong as the share of its cell that it covers. */
  const mean = (sprite: Sprite | null) => {
    const colour = sprite ? sprites.bitmap(sprite, 1, 1, ink).colours[0] : 0;
    if (!sprite || colour === 0) return 0;
    const gain = Math.min(sprite.width * sprite.height / area, 255 / (colour >>> 24));
    const channel = (shift: number) => Math.round((colour >>> shift & 255) * gain) << shift;
    return tinted(channel(0) | channel(8) | channel(16) | channel(24));
  };
  return (source) => {
    const terrain = findById(map.terrains, source);
    const tileset = findById(map.tilesets, terrain?.tileset ?? source);
    const tiles = tileset && sprites.tilesOf(tileset), known: Colour[] = [];
    if (!terrain) {
      return tiles ? (data) => known[data & mask] ??= mean(tiles(data & mask, 0)) : () => 0;
    }
    const colour = hasArt(map, terrain)
      ? mean(tiles!(innerTile(terrain, tileset!) & mask, 0))
      : tinted(parseColour(terrain.colour));
    return () => colour;
  };
}

/** `area` is the part of the scaled picture that `target` holds. */
export interface Sheet {
  target: Bitmap;
  area: Rect;
  scale: number;
}

export function sampleCells(
  { target, area, scale }: Sheet,
  map: Snapshot,
  { layer, projection, offset }: ShownLayer,
  plane: Plane,
  colours: CellColours,
): void {
  const bounds = layerBounds(map, layer), whole = projection.areaBox(bounds);
  const part = intersect(area, {
    x: Math.floor((whole.x + offset.x) * scale),
    y: Math.floor((whole.y + offset.y) * scale),
    width: Math.ceil(whole.width * scale) + 1,
    height: Math.ceil(whole.height * scale) + 1,
  });
  if (!part) return;
  const [across, down] = steps(projection), size = cellArea(projection);
  const side = Math.min(MOST_SAMPLES_A_SIDE, Math.round(1 / Math.sqrt(size) / scale)) | 0 || 1;
  // From a sample's column and row to fractional cells.
  const per = 1 / (size * scale * side), centre = projection.fromCells(0.5, 0.5);
  const xx = down.y * per, xy = -down.x * per, yx = -across.y * per, yy = across.x * per;
  const zeroX = (centre.x + offset.x) * scale * side - 0.5;
  const zeroY = (centre.y + offset.y) * scale * side - 0.5;
  const left = bounds.x | 0, right = left + bounds.width | 0;
  const top = bounds.y | 0, bottom = top + bounds.height | 0;
  const width = part.width | 0;

  const lookups = new Map<Id, (data: number) => Colour>();
  let key = -1, chunk: Chunk | undefined, entry = 0, colour = 0;
  let source = -1, lookup: ((data: number) => Colour) | undefined;
  /** Sums of red and blue, then of green and alpha, for each pixel of a row. */
  const sums = new Int32Array(width * 2), count = side * side | 0;
  for (let row = part.y | 0; row < part.y + part.height; row++) {
    sums.fill(0);
    for (let line = row * side; line < (row + 1) * side; line++) {
      const baseX = (line - zeroY) * xy + 0.5, baseY = (line - zeroY) * yy + 0.5;
      for (let to = 0, sample = part.x * side | 0; to < width * 2; to += 2) {
        for (const end = sample + side | 0; sample < end; sample++) {
          const column = sample - zeroX;
          const x = Math.floor(baseX + column * xx) | 0, y = Math.floor(baseY + column * yx) | 0;
          if (x < left || y < top || x >= right || y >= bottom) continue;
          if (chunkKeyAt(x, y) !== key) chunk = plane.get(key = chunkKeyAt(x, y)), entry = 0;
          const index = chunk ? chunk.indices[slotAt(x, y)] * CELL_SIZE : 0;
          if (index === 0) continue;
          if (index !== entry) {
            const { palette } = chunk!;
            if (
              palette[entry = index] !== source && !(lookup = lookups.get(source = palette[index]))
            ) {
              lookups.set(source, lookup = colours(source));
            }
            colour = lookup!(palette[index + 1]);
          }
          sums[to] += colour & 0xff00ff;
          sums[to + 1] += colour >>> 8 & 0xff00ff;
        }
      }
    }
    const start = (row - area.y) * area.width + part.x - area.x | 0;
    for (let i = 0; i < width; i++) {
      const even = sums[i * 2], odd = sums[i * 2 + 1];
      if (odd === 0) continue;
      const mean = (even & 0xffff) / count | (odd & 0xffff) / count << 8 |
        (even >>> 16) / count << 16 | (odd >>> 16) / count << 24;
      target.colours[start + i] = over(mean, target.colours[start + i]);
    }
  }
}
