// From the draw list to pixels. The editor and the PNG writer both get theirs here.
import { grow, intersect, type Point, type Rect, union } from "../map/rect.ts";
import { planesOf } from "../map/snapshot.ts";
import { type Bitmap, blend, drawLine, fillRect, parseColour, WHITE } from "./bitmap.ts";
import { bitsColours, type Draw, listBits, type Listing, listLayer } from "./draw-list.ts";
import { cellArea, sampleCells, type Sheet, tileColours } from "./far-cells.ts";
import { objectOutline } from "./object-shapes.ts";
import { touches } from "./polygon.ts";
import { objectColour, objectsIn, type Scene, type ShownLayer } from "./scene.ts";
import { type Ink, renderSprite } from "./sprite.ts";
import type { SpriteCache } from "./sprite-cache.ts";

export interface ComposeOptions {
  /** Where the bitmap goes. Reusing it saves a good part of the time. */
  memory: Int32Array<ArrayBuffer>;
  /** Pixels for each picture pixel. */
  scale: number;
  /** For animated tiles, in milliseconds. */
  time?: number;
  /** Draws objects' outlines too, a pixel wide. */
  outlines?: boolean;
}

export interface Composed {
  bitmap: Bitmap;
  /** The scaled pixels that animated tiles cover, and the time at which the first moves on. */
  animated: Rect | null;
  until: number;
}

/** Cells of this many square pixels or fewer are sampled, not drawn. */
const FAR_CELL_AREA = 4.5;
/** A sprite of more pixels is not kept: the part in sight is rendered each time. */
const LARGEST_KEPT = 512 * 512;
/** How far rounding and an object's dot can go past a box, in scaled pixels. */
export const SPILL = 2;

/** An area of the scaled picture. Its pixels are the same however the picture is cut into areas. */
export function compose(
  scene: Scene,
  sprites: SpriteCache,
  area: Rect,
  { memory, scale, time = 0, outlines = false }: ComposeOptions,
): Composed {
  const { width, height } = area, colours = memory.subarray(0, width * height).fill(0);
  const target = { width, height, colours }, sheet = { target, area, scale };
  const result: Composed = { bitmap: target, animated: null, until: Infinity };
  const listing = { scene, sprites, box: scaled(grow(area, SPILL), 1 / scale) }, { map } = scene;
  const isFar = ({ layer, projection }: ShownLayer) =>
    layer.kind === "tile" && scale < 1 && cellArea(projection) * scale ** 2 <= FAR_CELL_AREA;

  for (const shown of scene.layers) {
    const { tiles } = planesOf(map, shown.layer.id);
    if (isFar(shown)) sampleCells(sheet, map, shown, tiles, tileColours(map, shown, sprites));
    else listLayer(listing, shown, painter(sheet, sprites, shown.ink, time, result));
  }
  const { layer, mask = 0 } = scene.options.bits ?? {};
  const marked = scene.layers.find((shown) => shown.layer.id === layer);
  if (marked?.layer.kind === "tile" && mask !== 0) {
    const colourOf = bitsColours(map.settings), { bits } = planesOf(map, marked.layer.id);
    const ink = { tint: WHITE, fillsEdges: false };
    if (isFar(marked)) sampleCells(sheet, map, marked, bits, () => (data) => colourOf(data & mask));
    else listBits(listing, marked, mask, painter(sheet, sprites, ink, time, result));
  }
  if (outlines) drawOutlines(sheet, listing);
  return result;
}

export function scaled({ x, y, width, height }: Rect, scale: number): Rect {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}

/**
 * Each edge of a sprite goes to the nearest pixel, so square tiles meet exactly at any scale. Those
 * that interlock are rounded a little outwards.
 */
function painter(
  { target, area, scale }: Sheet,
  sprites: SpriteCache,
  ink: Ink,
  time: number,
  result: Composed,
): Draw {
  const { x: areaX, y: areaY, width: areaWidth, height: areaHeight } = area;
  const [before, after] = ink.fillsEdges && scale < 1 ? [0.25, 0.75] : [0.5, 0.5];
  return (sprite, x, y) => {
    if (sprite.frames) {
      const { frames } = sprite, into = time % frames[frames.length - 1].end;
      const frame = frames.find(({ end }) => end > into)!;
      let covered: Rect | null = null;
      for (const { sprite } of frames) covered = union(covered, sprite);
      const box = scaled({ ...covered!, x: covered!.x + x, y: covered!.y + y }, scale);
      if (!touches(box, area)) return;
      result.animated = union(result.animated, box);
      result.until = Math.min(result.until, time - into + frame.end);
      sprite = frame.sprite;
    }
    const left = Math.floor((x + sprite.x) * scale + before) - areaX;
    const right = Math.floor((x + sprite.x + sprite.width) * scale + after) - areaX;
    if (right <= 0 || left >= areaWidth || right <= left) return;
    const top = Math.floor((y + sprite.y) * scale + before) - areaY;
    const bottom = Math.floor((y + sprite.y + sprite.height) * scale + after) - areaY;
    if (bottom <= 0 || top >= areaHeight || bottom <= top) return;
    const width = right - left, height = bottom - top;
    if (width * height <= LARGEST_KEPT) {
      return blend(sprites.bitmap(sprite, width | 0, height | 0, ink), target, left | 0, top | 0);
    }
    const part = intersect({ x: 0, y: 0, width, height }, { ...area, x: -left, y: -top })!;
    blend(
      renderSprite(sprite, width, height, ink, part),
      target,
      left + part.x | 0,
      top + part.y | 0,
    );
  };
}

function drawOutlines({ target, area, scale }: Sheet, { scene, box }: Listing): void {
  const place = ({ x, y }: Point) => ({
    x: Math.floor(x * scale) - area.x,
    y: Math.floor(y * scale) - area.y,
  });
  for (const objects of scene.objects.values()) {
    for (const shown of objectsIn(objects, box)) {
      if (shown.object.shape === "tile") continue;
      const colour = parseColour(objectColour(shown).slice(0, 7));
      const corners = objectOutline(scene.map, shown.object).map(place);
      if (corners.length === 1) {
        fillRect(target, grow({ ...corners[0], width: 1, height: 1 }, 1), colour);
      }
      for (let i = shown.object.shape === "polyline" ? 1 : 0; i < corners.length; i++) {
        drawLine(target, corners.at(i - 1)!, corners[i], colour);
      }
    }
  }
}

/** About how many cells one call should take on, to be over in a millisecond or two. */
const CELLS_A_CALL = 1 << 13;

/** The side, in scaled pixels, of a square that `compose` is quick over: 16 times a power of two. */
export function quickSide(scene: Scene, scale: number, most: number): number {
  let cellsAPixel = 0;
  for (const { layer, projection } of scene.layers) {
    if (layer.kind !== "tile") continue;
    const cells = 1 / (cellArea(projection) * scale ** 2);
    // A sample costs about a sixth of a drawn cell, and a pixel takes at least one.
    cellsAPixel += cells * FAR_CELL_AREA >= 1 ? Math.max(1, cells) / 6 : cells;
  }
  let side = most;
  while (side > 16 && side * side * cellsAPixel > CELLS_A_CALL) side /= 2;
  return side;
}
