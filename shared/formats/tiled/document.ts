// What a Tiled file holds, in the shape of Tiled's current JSON. XML is turned into this shape and
// back, so the mapping to a snapshot is written once. The schemas give XML's strings their types,
// and let through every key that they do not know.
import * as v from "valibot";
import type { Extra, Json } from "../../map/records/fields.ts";

export type Syntax = "xml" | "json";
/** Keys as a file has them, not yet checked. */
export type Fields = Record<string, unknown>;

const numeric = v.pipe(v.union([v.number(), v.string()]), v.transform(Number), v.number());
const whole = v.pipe(numeric, v.safeInteger());
const natural = v.pipe(whole, v.minValue(0));
const number = v.optional(v.pipe(numeric, v.finite()));
const integer = v.optional(whole);
const count = v.optional(natural);
const text = v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String)));
const flag = v.optional(v.pipe(v.unknown(), v.transform(isTrue)));

export function isTrue(value: unknown): boolean {
  return value === true || value === 1 || value === "1" || value === "true";
}

function list<Item extends v.GenericSchema>(item: Item) {
  return v.optional(v.array(item));
}

const property = v.looseObject({
  name: v.optional(v.string(), ""),
  type: v.optional(v.string(), "string"),
  value: v.optional(v.unknown(), ""),
});
const properties = list(property);
export type TiledProperty = v.InferOutput<typeof property>;

/** An image's keys lie among those of the tileset, tile or layer that has it. */
const image = {
  image: text,
  imagewidth: count,
  imageheight: count,
  transparentcolor: text,
  /** Base64, where XML holds the image itself. */
  imagedata: text,
};
export type TiledImage = v.InferOutput<v.ObjectSchema<typeof image, undefined>>;

const points = list(v.object({ x: numeric, y: numeric }));

// Nothing has a default, as what an object leaves out comes from its template.
const object = v.looseObject({
  id: count,
  template: text,
  name: text,
  type: text,
  class: text,
  gid: integer,
  x: number,
  y: number,
  width: number,
  height: number,
  rotation: number,
  opacity: number,
  visible: flag,
  point: flag,
  ellipse: flag,
  capsule: flag,
  polygon: points,
  polyline: points,
  text: v.optional(v.looseObject({
    pixelsize: number,
    wrap: flag,
    bold: flag,
    italic: flag,
    underline: flag,
    strikeout: flag,
    kerning: flag,
  })),
  properties,
});
export type TiledObject = v.InferOutput<typeof object>;

/** Text in the layer's encoding, or gids. They are checked as they are decoded. */
const data = v.optional(v.custom<string | ArrayLike<number>>(
  (value) => typeof value === "string" || Array.isArray(value),
  "Expected tile data",
));
const chunk = v.object({ x: whole, y: whole, width: natural, height: natural, data });
export type TiledChunk = v.InferOutput<typeof chunk>;

export const layer = v.looseObject({
  type: v.picklist(["tilelayer", "objectgroup", "imagelayer", "group"]),
  id: count,
  name: text,
  x: number,
  y: number,
  width: count,
  height: count,
  opacity: number,
  visible: flag,
  locked: flag,
  offsetx: number,
  offsety: number,
  parallaxx: number,
  parallaxy: number,
  repeatx: flag,
  repeaty: flag,
  encoding: text,
  compression: text,
  data,
  chunks: list(chunk),
  objects: list(object),
  /** Checked one at a time as they are read, which bounds their depth. */
  layers: list(v.unknown()),
  properties,
  ...image,
});
export type TiledLayer = v.InferOutput<typeof layer>;

const tile = v.looseObject({
  id: natural,
  type: text,
  class: text,
  probability: number,
  x: count,
  y: count,
  width: count,
  height: count,
  /** Before Tiled 1.5. */
  terrain: list(whole),
  animation: list(v.object({ tileid: natural, duration: natural })),
  objectgroup: v.optional(v.looseObject({ ...v.omit(layer, ["type"]).entries })),
  properties,
  ...image,
});
export type TiledTile = v.InferOutput<typeof tile>;

const wangColour = v.looseObject({
  name: text,
  color: text,
  tile: integer,
  probability: number,
  properties,
});

export const wangSet = v.looseObject({
  name: text,
  type: text,
  tile: integer,
  colors: list(wangColour),
  /** Before Tiled 1.5. */
  cornercolors: list(wangColour),
  edgecolors: list(wangColour),
  wangtiles: list(v.looseObject({
    tileid: natural,
    wangid: v.pipe(v.array(natural), v.length(8)),
  })),
  properties,
});
export type WangSet = v.InferOutput<typeof wangSet>;

export const tileset = v.looseObject({
  firstgid: count,
  source: text,
  name: text,
  tilewidth: count,
  tileheight: count,
  spacing: count,
  margin: count,
  tilecount: count,
  columns: count,
  objectalignment: text,
  /** The id of the tileset that Grout wrote this file from. Tiled drops it on saving. */
  groutid: count,
  tileoffset: v.optional(v.object({ x: number, y: number })),
  grid: v.optional(v.object({ orientation: text, width: count, height: count })),
  transformations: v.optional(
    v.looseObject({ hflip: flag, vflip: flag, rotate: flag, preferuntransformed: flag }),
  ),
  tiles: list(tile),
  wangsets: list(wangSet),
  /** Before Tiled 1.5. */
  terrains: list(wangColour),
  properties,
  ...image,
});
export type TiledTileset = v.InferOutput<typeof tileset>;

export const template = v.looseObject({ tileset: v.optional(tileset), object });

export const map = v.looseObject({
  orientation: v.string(),
  renderorder: text,
  width: v.optional(natural, 0),
  height: v.optional(natural, 0),
  tilewidth: natural,
  tileheight: natural,
  infinite: flag,
  hexsidelength: count,
  staggeraxis: text,
  staggerindex: text,
  backgroundcolor: text,
  parallaxoriginx: number,
  parallaxoriginy: number,
  compressionlevel: integer,
  nextlayerid: count,
  nextobjectid: count,
  tilesets: list(tileset),
  layers: list(v.unknown()),
  properties,
});
export type TiledMap = v.InferOutput<typeof map>;

export function without(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== undefined && !keys.includes(key)),
  );
}

/** The `extra` that keeps the keys which Grout does not edit. */
export function keeping(fields: Fields): Extra {
  const tiled = without(fields) as Record<string, Json>;
  return Object.keys(tiled).length > 0 ? { tiled } : {};
}

/** What `keeping` kept. Any editor of a live map can have changed it. */
export function kept({ extra }: { extra: Extra }): Fields {
  return asFields(extra.tiled);
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function asList(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}
