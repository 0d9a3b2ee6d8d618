// Everything that a map holds besides its cells. Each field is declared once: its type, the values
// that it may take and its default.
import * as v from "valibot";
import { LIMITS } from "../../limits.ts";
import { ALL_BITS, INDEX_BITS } from "../cells/cell.ts";
import * as is from "./fields.ts";

const { extra, name, order, properties, reference, text } = is;
const yes = v.optional(v.boolean(), true);
const no = v.optional(v.boolean(), false);
const pixels = v.optional(is.pixels, 0);
const count = v.optional(is.imageSide, 0);
const word = v.optional(is.word, 0);
/** ANDed with a cell's word when it is drawn. */
const mask = v.optional(is.word, ALL_BITS);
const tileId = is.integer(0, INDEX_BITS);
const mapSide = is.integer(1, LIMITS.mapSide);

export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

export const settings = v.object({
  name,
  orientation: v.optional(v.picklist(ORIENTATIONS), "orthogonal"),
  tileWidth: v.optional(is.tileSide, 16),
  tileHeight: v.optional(is.tileSide, 16),
  /** In cells; null makes the map infinite. Cells outside are kept, but count for nothing. */
  bounds: v.optional(
    v.nullable(v.pipe(
      v.object({ x: is.coordinate, y: is.coordinate, width: mapSide, height: mapSide }),
      v.check(
        ({ width, height }) => width * height <= LIMITS.mapCells,
        `A map holds at most ${LIMITS.mapCells} cells`,
      ),
    )),
    null,
  ),
  staggerAxis: v.optional(v.picklist(["x", "y"]), "y"),
  staggerIndex: v.optional(v.picklist(["odd", "even"]), "odd"),
  hexSideLength: v.optional(is.integer(0, LIMITS.tileSide), 0),
  renderOrder: v.optional(
    v.picklist(["right-down", "right-up", "left-down", "left-up"]),
    "right-down",
  ),
  background: v.optional(v.nullable(is.colour), null),
  mask,
  /** What the team calls the user bits, by bit number. */
  bitNames: is.listOf(v.object({ bit: is.integer(0, 31), name, colour: is.colour })),
  properties,
  extra,
});
export type Settings = v.InferOutput<typeof settings>;

export const LAYER_KINDS = ["tile", "object", "image", "group"] as const;

export const layer = v.object({
  id: is.id,
  name,
  order,
  kind: v.optional(v.picklist(LAYER_KINDS), "tile"),
  /** A group, which passes on its offset, opacity, visibility and lock. */
  parent: reference,
  visible: yes,
  locked: no,
  opacity: v.optional(is.between(0, 1), 1),
  /** In screen pixels at zoom 1. */
  offsetX: pixels,
  offsetY: pixels,
  /** Null follows the map's tile size. */
  cellWidth: v.optional(v.nullable(is.tileSide), null),
  cellHeight: v.optional(v.nullable(is.tileSide), null),
  mask,
  /** An object layer draws its objects from the top of the map down, and not in their order. */
  ySorted: no,
  /** The picture of an image layer. */
  image: is.optionalImage,
  properties,
  extra,
});
export type Layer = v.InferOutput<typeof layer>;

/** An outline in pixels. `points` are relative to x, y, and rotation is clockwise about x, y. */
const outline = {
  x: pixels,
  y: pixels,
  width: pixels,
  height: pixels,
  rotation: pixels,
  points: is.listOf(is.point),
};
const OUTLINE_SHAPES = ["point", "rectangle", "ellipse", "polygon", "polyline"] as const;
export const OBJECT_SHAPES = [...OUTLINE_SHAPES, "tile"] as const;

/** What is said of one tile, beyond its place in the sheet. */
export const tileInfo = v.object({
  id: tileId,
  type: name,
  /** The tile's own image, in a tileset with an image per tile. */
  image: is.optionalImage,
  /** The part of `image` that it shows, where that is not the whole. */
  rect: v.optional(
    v.nullable(v.object({ x: count, y: count, width: count, height: count })),
    null,
  ),
  /** Durations are in milliseconds. */
  animation: is.listOf(v.object({ tile: tileId, duration: is.integer(0, ALL_BITS) })),
  solid: no,
  /** User bits that every cell showing this tile has. */
  bits: word,
  /** Measured from the tile's top-left corner. */
  collision: is.listOf(
    v.object({ shape: v.optional(v.picklist(OUTLINE_SHAPES), "rectangle"), ...outline, extra }),
  ),
  properties,
  extra,
});
export type TileInfo = v.InferOutput<typeof tileInfo>;

export const ALIGNMENTS = [
  "topleft",
  "top",
  "topright",
  "left",
  "center",
  "right",
  "bottomleft",
  "bottom",
  "bottomright",
] as const;

export const tileset = v.object({
  id: is.id,
  name,
  order,
  tileWidth: v.optional(is.tileSide, 16),
  tileHeight: v.optional(is.tileSide, 16),
  /** The sheet; null where each tile has its own image. */
  image: is.optionalImage,
  /** Where the first tile starts in the sheet: margin plus offset. */
  originX: count,
  originY: count,
  spacingX: count,
  spacingY: count,
  /**
   * The sheet's size in tiles, at first and after each time it grew. Ids run row-major through the
   * first, then through what each later one added, so a placed tile keeps its picture.
   */
  grids: is.listOf(v.object({ columns: tileId, rows: tileId })),
  /** Added to where a tile is drawn. */
  offsetX: pixels,
  offsetY: pixels,
  /** The point of a tile object that its x, y names. Null: bottom left, or bottom if isometric. */
  objectAlignment: v.optional(v.nullable(v.picklist(ALIGNMENTS)), null),
  /** Tile 0 is blank, so games get these ids as they are. Otherwise they get each id plus one. */
  keepsNumbers: no,
  /** The tileset whose quarter-tile block this one expands. It follows that tileset's image. */
  expandedFrom: reference,
  /** Where its own file lies, relative to the map's file. Empty if it has none. */
  path: text,
  tiles: is.listOf(tileInfo),
  properties,
  extra,
});
export type Tileset = v.InferOutput<typeof tileset>;

export const terrain = v.object({
  id: is.id,
  name,
  order,
  /** 0 for a terrain without art, which shows as its colour. */
  tileset: reference,
  layout: v.optional(v.string(), "nocturne47"),
  /** Where the layout's frames lie in the sheet, in tiles. They wrap after `columns`. */
  block: v.optional(
    v.object({
      column: count,
      row: count,
      /** 0 follows the layout. */
      columns: count,
      /** Cells before frame 0. */
      skip: v.optional(is.integer(-64, INDEX_BITS), 0),
    }),
    () => ({}),
  ),
  /** Tiles chosen for a mask, in place of the layout's. `data` is an index with orientation bits. */
  cases: is.listOf(v.object({
    mask: is.integer(0, 255),
    variants: v.array(v.object({ data: is.word, weight: v.optional(is.between(0, 1e6), 1) })),
  })),
  /** Whether the outside of the map counts as a neighbour. */
  outside: v.optional(v.picklist(["filled", "empty"]), "empty"),
  /** The terrains and tilesets whose cells count as neighbours. Null is this terrain alone. */
  neighbours: v.optional(v.nullable(v.array(is.id)), null),
  /** Where neighbours are looked for. */
  looksAt: v.optional(v.picklist(["own-layer", "every-layer"]), "own-layer"),
  seed: word,
  colour: v.optional(is.colour, "#8899aa"),
  solid: no,
  /** User bits that every cell of this terrain has. */
  bits: word,
  properties,
  extra,
});
export type Terrain = v.InferOutput<typeof terrain>;

/**
 * An object's x, y and outline are in unprojected pixels, as in Tiled: a cell is `tileWidth` by
 * `tileHeight` of them, but `tileHeight` both ways on an isometric map.
 */
export const mapObject = v.object({
  id: is.id,
  name,
  order,
  layer: reference,
  /** What exports call it. Unique in its map, and kept for life. */
  number: word,
  /** An object type's name, or any other word. */
  type: name,
  shape: v.optional(v.picklist(OBJECT_SHAPES), "point"),
  ...outline,
  /** The picture of a tile object. */
  tileset: reference,
  data: word,
  visible: yes,
  /** Those that it sets itself; its type's fields give the rest. */
  properties,
  extra,
});
export type MapObject = v.InferOutput<typeof mapObject>;

export const objectType = v.object({
  id: is.id,
  name,
  order,
  colour: v.optional(is.colour, "#f5a524"),
  shape: v.optional(v.picklist(OBJECT_SHAPES), "rectangle"),
  width: v.optional(is.pixels, 16),
  height: v.optional(is.pixels, 16),
  /** Its icon. */
  tileset: reference,
  data: word,
  /** The engine's scene or prefab to make an instance of. */
  scene: text,
  /** Its fields, each with its default value. */
  properties,
  extra,
});
export type ObjectType = v.InferOutput<typeof objectType>;

export const savedBrush = v.object({
  id: is.id,
  name,
  order,
  width: v.optional(mapSide, 1),
  height: v.optional(mapSide, 1),
  /** Source, data and flags of each cell, row-major. Source 0 leaves the map as it is. */
  cells: is.listOf(is.word),
});
export type SavedBrush = v.InferOutput<typeof savedBrush>;

export const comment = v.object({
  id: is.id,
  order,
  /** The comment that this one answers; 0 starts a thread. */
  thread: reference,
  x: v.optional(is.coordinate, 0),
  y: v.optional(is.coordinate, 0),
  author: name,
  text,
  /** Milliseconds since 1970. */
  time: v.optional(is.integer(0, 8.64e15), 0),
  resolved: no,
});
export type Comment = v.InferOutput<typeof comment>;
