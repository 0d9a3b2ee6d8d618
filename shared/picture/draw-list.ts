// The one draw list: which sprites a part of the picture holds, where, and in what order.
import { drawMask, hasArt, resolveArea, type Tiles } from "../autotile/resolve.ts";
import type { Id } from "../map/id.ts";
import { findById } from "../map/records/record.ts";
import type { Settings } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import type { Snapshot } from "../map/snapshot.ts";
import { type Colour, faded, over, parseColour } from "./bitmap.ts";
import { objectFrame } from "./object-shapes.ts";
import {
  bitColour,
  boxReaching,
  cellsCovering,
  iconSide,
  objectsIn,
  type Scene,
  type ShownLayer,
  type ShownObject,
} from "./scene.ts";
import type { Sprite } from "./sprite.ts";
import type { SpriteCache } from "./sprite-cache.ts";
import { looksOf } from "./tiled-looks.ts";

/** Takes each sprite, back to front, with the picture pixel from which its box is measured. */
export type Draw = (sprite: Sprite, x: number, y: number) => void;

export interface Listing {
  scene: Scene;
  sprites: SpriteCache;
  /** The part of the picture. Sprites near it may be listed too. */
  box: Rect;
}

export function listLayer(listing: Listing, shown: ShownLayer, draw: Draw): void {
  if (shown.layer.kind === "tile") listTiles(listing, shown, draw);
  if (shown.layer.kind === "image") listImage(listing, shown, draw);
  for (const object of objectsIn(listing.scene.objects.get(shown.layer.id)!, listing.box)) {
    listObject(listing, object, draw);
  }
}

function listTiles({ scene: { map }, sprites, box }: Listing, shown: ShownLayer, draw: Draw): void {
  const area = cellsCovering(map, shown, box);
  if (!area) return;
  const { layer, projection } = shown, resolved = resolveArea(map, layer, area);
  const { sources, flags } = resolved, mask = drawMask(map, layer);
  const turns = map.settings.orientation === "hexagonal" ? 0xff : 0;
  const cell = projection.cellBox(0, 0);
  const colours = new Map<Id, Sprite>();
  for (const terrain of map.terrains) {
    if (hasArt(map, terrain)) continue;
    colours.set(terrain.id, sprites.cell(projection, parseColour(terrain.colour)));
  }

  const stride = area.width | 0, first = area.y * stride + area.x, near = boxReaching(shown, box);
  const list = ({ tilesets, words }: Tiles, shift: Point, coloured: boolean) => {
    const shiftX = shown.offset.x + shift.x, shiftY = shown.offset.y + shift.y + cell.height;
    const lookups = new Map<Id, ReturnType<SpriteCache["tilesOf"]>>();
    let current = 0, lookup: ReturnType<SpriteCache["tilesOf"]> | undefined;
    projection.inDrawingOrder(area, (x, y, left, top) => {
      const at = y * stride + x - first | 0, tileset = tilesets[at];
      let sprite;
      if (tileset !== 0) {
        if (tileset !== current && !(lookup = lookups.get(current = tileset))) {
          lookups.set(tileset, lookup = sprites.tilesOf(findById(map.tilesets, tileset)!));
        }
        sprite = lookup!(words[at] & mask, flags[at] & turns);
      } else if (coloured && sources[at] !== 0) sprite = colours.get(sources[at]);
      if (sprite) draw(sprite, left + shiftX, top + shiftY);
    }, near);
  };

  list(resolved, { x: 0, y: 0 }, colours.size > 0);
  const isIsometric = map.settings.orientation === "isometric";
  const toCorner = { x: isIsometric ? 0 : -cell.width / 2, y: -cell.height / 2 };
  for (const dual of resolved.duals) list(dual, toCorner, false);
}

function listImage({ sprites, box }: Listing, { layer, offset }: ShownLayer, draw: Draw): void {
  const sprite = layer.image && sprites.image(layer.image);
  if (!sprite) return;
  const { repeatX, repeatY } = looksOf(layer);
  for (const y of repeats(repeatY, offset.y, sprite.height, box.y, box.height)) {
    for (const x of repeats(repeatX, offset.x, sprite.width, box.x, box.width)) draw(sprite, x, y);
  }
}

const MOST_REPEATS = 512;

/** Where the copies of an image start along one axis. Copies too small to see are left out. */
function repeats(repeat: boolean, at: number, size: number, from: number, span: number): number[] {
  const first = Math.floor((from - at) / size),
    count = Math.ceil((from + span - at) / size) - first;
  if (!repeat || count > MOST_REPEATS) return [at];
  return Array.from({ length: count }, (_, nth) => at + (first + nth) * size);
}

function listObject({ scene, sprites }: Listing, shown: ShownObject, draw: Draw): void {
  const { object, type, box: covered } = shown, { map, options } = scene;
  const picture = object.shape === "tile" ? object : options.icons ? type : undefined;
  const tileset = picture && findById(map.tilesets, picture.tileset);
  if (!tileset) return;
  if (picture === object) {
    const { box: { x, y, width, height }, toPicture } = objectFrame(map, object);
    const sprite = sprites.fitted(tileset, object.data, width, height, object.rotation);
    const centre = toPicture({ x: x + width / 2, y: y + height / 2 });
    return sprite ? draw(sprite, centre.x, centre.y) : undefined;
  }
  const side = Math.min(iconSide(type!), covered.width - 2, covered.height - 2);
  const fit = side / Math.max(tileset.tileWidth, tileset.tileHeight);
  const [width, height] = [tileset.tileWidth * fit, tileset.tileHeight * fit];
  const sprite = sprites.fitted(tileset, type!.data, width, height, 0);
  if (sprite) draw(sprite, covered.x + covered.width / 2, covered.y + covered.height / 2);
}

const BIT_OPACITY = 130;

/** The overlay for a set of user bits: their colours, one over another. */
export function bitsColours(settings: Settings): (bits: number) => Colour {
  const known = new Map<number, Colour>();
  return (bits) => {
    let colour = known.get(bits);
    if (colour !== undefined) return colour;
    colour = 0;
    for (let bit = 0; bit < 32; bit++) {
      if (bits >>> bit & 1) {
        colour = over(faded(parseColour(bitColour(settings, bit)), BIT_OPACITY), colour);
      }
    }
    known.set(bits, colour);
    return colour;
  };
}

/** Lists a coloured cell wherever a layer's word has any of the bits in `mask`. */
export function listBits(listing: Listing, shown: ShownLayer, mask: number, draw: Draw): void {
  const map: Snapshot = listing.scene.map, area = cellsCovering(map, shown, listing.box);
  if (!area) return;
  const { layer, projection, offset } = shown, { words } = resolveArea(map, layer, area);
  const colourOf = bitsColours(map.settings), { height } = projection.cellBox(0, 0);
  projection.inDrawingOrder(area, (x, y, left, top) => {
    const bits = words[(y - area.y) * area.width + x - area.x] & mask;
    if (bits === 0) return;
    draw(
      listing.sprites.cell(projection, colourOf(bits)),
      left + offset.x,
      top + height + offset.y,
    );
  });
}
