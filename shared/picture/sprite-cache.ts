// The sprites of a map's tiles and objects, each made and rendered once.
import { INDEX_BITS, ORIENTATION_BITS } from "../map/cells/cell.ts";
import type { ImageRef } from "../map/records/fields.ts";
import { findById } from "../map/records/record.ts";
import type { Tileset } from "../map/records/schemas.ts";
import type { Rect } from "../map/rect.ts";
import { tilePicture } from "../map/tile-geometry.ts";
import type { Colour, Cutout } from "./bitmap.ts";
import { composed, hexTurn, type Matrix, orientationOf, rotation } from "./orientation.ts";
import type { Pixels } from "./pixels.ts";
import type { Projection } from "./projection.ts";
import { type Art, type Ink, renderSprite, type Sprite, spriteOver, wholeOf } from "./sprite.ts";
import { colouredCell, numberedTile } from "./stand-ins.ts";

/** An image's pixels: null if it is missing, and undefined while it is on its way. */
export type ImageSource = (image: ImageRef) => Pixels | null | undefined;

/** A tile's picture and its size. Null is nothing to draw; a tile with no picture is numbered. */
export function tileArt(
  images: ImageSource,
  tileset: Tileset,
  id: number,
): { art: Art; width: number; height: number } | null {
  const picture = tilePicture(tileset, id), pixels = picture && images(picture.image);
  const { width, height } = picture ?? { width: tileset.tileWidth, height: tileset.tileHeight };
  if (pixels === undefined || width * height === 0) return null;
  if (picture && pixels) return { art: { ...picture, pixels }, width, height };
  if (id === 0 && tileset.keepsNumbers) return null;
  return { art: wholeOf(numberedTile(id, width, height)), width, height };
}

const MAX_BYTES = 64 << 20;
const SPRITE_BYTES = 400;
/** Sizes and inks kept for one sprite. */
const BITMAPS_KEPT = 12;

export class SpriteCache {
  readonly #images: ImageSource;
  /** By orientation and turn, then by index. */
  #tiles = new WeakMap<Tileset, (Sprite | null)[][]>();
  #fitted = new WeakMap<Tileset, Map<string, Sprite | null>>();
  #cells = new WeakMap<Projection, Map<Colour, Sprite>>();
  #whole = new WeakMap<Pixels, Sprite>();
  #bytes = 0;

  constructor(images: ImageSource) {
    this.#images = images;
  }

  /** Call when an image has arrived. */
  clear(): void {
    this.#tiles = new WeakMap(), this.#fitted = new WeakMap();
    this.#cells = new WeakMap(), this.#whole = new WeakMap();
    this.#bytes = 0;
  }

  /** Looks up a tileset's tiles, which are drawn from the bottom-left corner of a cell's box. */
  tilesOf(tileset: Tileset): (word: number, flags: number) => Sprite | null {
    if (this.#bytes > MAX_BYTES) this.clear();
    const poses = this.#tiles.get(tileset) ?? [];
    this.#tiles.set(tileset, poses);
    return (word, flags) => {
      const turn = hexTurn(flags), index = word & INDEX_BITS;
      const sprites = poses[(word >>> 28 & 7) + turn] ??= [];
      const known = sprites[index];
      if (known !== undefined) return known;
      return sprites[index] = this.#animated(tileset, index, (id) => {
        const tile = this.#tileArt(tileset, id);
        if (!tile) return null;
        const { art, width, height } = tile, { matrix, diagonal } = orientationOf(word);
        const shift = diagonal ? (height - width) / 2 : 0;
        const box = {
          x: tileset.offsetX + shift,
          y: tileset.offsetY - height + shift,
          width,
          height,
        };
        return spriteOver(art, box, composed(matrix, rotation(turn)));
      });
    };
  }

  /** A tile stretched to a size and turned, drawn from its centre. */
  fitted(
    tileset: Tileset,
    word: number,
    width: number,
    height: number,
    degrees: number,
  ): Sprite | null {
    if (this.#bytes > MAX_BYTES) this.clear();
    const sprites = this.#fitted.get(tileset) ?? new Map<string, Sprite | null>();
    this.#fitted.set(tileset, sprites);
    const key = `${word & (INDEX_BITS | ORIENTATION_BITS)} ${width} ${height} ${degrees}`;
    if (!sprites.has(key)) {
      const { matrix, diagonal } = orientationOf(word);
      const [across, down] = diagonal ? [height, width] : [width, height];
      const box: Rect = { x: -across / 2, y: -down / 2, width: across, height: down };
      const turn: Matrix = composed(matrix, rotation(degrees));
      const make = (id: number) => {
        const tile = this.#tileArt(tileset, id);
        return tile && spriteOver(tile.art, box, turn);
      };
      sprites.set(key, this.#animated(tileset, word & INDEX_BITS, make));
    }
    return sprites.get(key) ?? null;
  }

  /** A cell's shape in one colour, drawn from the bottom-left corner of its box. */
  cell(projection: Projection, colour: Colour): Sprite {
    let sprites = this.#cells.get(projection);
    if (!sprites) this.#cells.set(projection, sprites = new Map());
    let sprite = sprites.get(colour);
    if (!sprite) {
      const { width, height } = projection.cellBox(0, 0);
      const art = wholeOf(colouredCell(projection, colour));
      sprites.set(colour, sprite = spriteOver(art, { x: 0, y: -height, width, height }));
    }
    return sprite;
  }

  /** A whole image, drawn from its top-left corner. */
  image(image: ImageRef): Sprite | null {
    const pixels = this.#images(image);
    if (!pixels) return null;
    if (!this.#whole.has(pixels)) {
      this.#whole.set(pixels, spriteOver(wholeOf(pixels), wholeOf(pixels)));
    }
    return this.#whole.get(pixels)!;
  }

  bitmap(sprite: Sprite, width: number, height: number, ink: Ink): Cutout {
    const { bitmaps } = sprite, { tint, fillsEdges } = ink;
    for (let i = bitmaps.length - 1; i >= 0; i--) {
      const known = bitmaps[i];
      if (known.width !== width || known.height !== height) continue;
      if (known.tint === tint && known.fillsEdges === fillsEdges) return known;
    }
    const { colours, spans, solid } = renderSprite(sprite, width, height, ink);
    const bitmap = { width, height, colours, spans, solid, tint, fillsEdges };
    if (bitmaps.push(bitmap) > BITMAPS_KEPT) bitmaps.shift();
    this.#bytes += colours.byteLength + SPRITE_BYTES;
    return bitmap;
  }

  #tileArt(tileset: Tileset, id: number): ReturnType<typeof tileArt> {
    this.#bytes += SPRITE_BYTES;
    return tileArt(this.#images, tileset, id);
  }

  /** The sprite of an animated tile is its first frame, with the list of them all. */
  #animated(tileset: Tileset, id: number, make: (id: number) => Sprite | null): Sprite | null {
    const animation = findById(tileset.tiles, id)?.animation ?? [];
    let end = 0;
    const frames = animation.flatMap(({ tile, duration }) => {
      const sprite = make(tile);
      return sprite ? [{ sprite, end: end += duration }] : [];
    });
    if (frames.length === 0) return make(id);
    return { ...frames[0].sprite, frames: frames.length > 1 && end > 0 ? frames : null };
  }
}
