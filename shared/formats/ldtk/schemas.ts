// The parts of an LDtk project that Grout reads. A field is optional where older files lack it.
import * as v from "valibot";
import { json, listOf } from "../../map/records/fields.ts";

const zero = v.nullish(v.number(), 0);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const side = v.pipe(count, v.minValue(1));
const pair = v.tuple([v.number(), v.number()]);
const text = v.nullish(v.string(), "");
const uid = v.nullish(v.number(), null);

export interface Tile {
  /** In the layer. */
  px: [number, number];
  /** In the sheet. */
  src: [number, number];
  /** Bit 0 mirrors and bit 1 flips. */
  f?: number;
  /** Opacity. */
  a?: number;
}

const isPair = (value: unknown): boolean =>
  Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]);

/** Checked in one loop and not copied, as a layer may hold millions. */
function longList<Item>(
  isItem: (item: Item) => boolean,
  expected: string,
): v.GenericSchema<unknown, Item[]> {
  const isList = (list: unknown) => Array.isArray(list) && list.every(isItem);
  return v.nullish(v.custom<Item[]>(isList, `Expected a list of ${expected}`), []);
}

const tiles = longList<Tile>(
  (tile) =>
    isPair(tile?.px) && isPair(tile.src) && Number.isFinite(tile.f ?? 0) &&
    Number.isFinite(tile.a ?? 1),
  "tiles, each with px and src",
);

const field = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __value: v.optional(json, null),
});
export type Field = v.InferOutput<typeof field>;

const entity = v.object({
  __identifier: v.string(),
  __pivot: v.optional(pair, [0, 0]),
  iid: text,
  px: pair,
  width: v.nullish(v.number()),
  height: v.nullish(v.number()),
  fieldInstances: listOf(field),
});
export type Entity = v.InferOutput<typeof entity>;

const layer = v.object({
  __identifier: v.string(),
  __type: v.picklist(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: count,
  __cHei: count,
  __gridSize: side,
  __opacity: v.nullish(v.number(), 1),
  __pxTotalOffsetX: zero,
  __pxTotalOffsetY: zero,
  __tilesetDefUid: uid,
  iid: text,
  layerDefUid: uid,
  visible: v.nullish(v.boolean(), true),
  intGridCsv: longList<number>((value) => Number.isInteger(value), "whole numbers"),
  /** Before 0.8, with values from 0. */
  intGrid: v.nullish(v.array(v.object({ coordId: count, v: v.number() })), []),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: listOf(entity),
});
export type LayerInstance = v.InferOutput<typeof layer>;

export const level = v.object({
  identifier: v.string(),
  iid: text,
  pxWid: side,
  pxHei: side,
  worldX: zero,
  worldY: zero,
  worldDepth: zero,
  __bgColor: v.nullish(v.string(), null),
  __neighbours: v.optional(json, []),
  bgRelPath: text,
  bgPos: text,
  bgPivotX: zero,
  bgPivotY: zero,
  __bgPos: v.nullish(v.object({
    topLeftPx: pair,
    scale: pair,
    cropRect: v.tuple([v.number(), v.number(), v.number(), v.number()]),
  })),
  externalRelPath: text,
  fieldInstances: listOf(field),
  layerInstances: v.nullish(v.array(layer), null),
});
export type Level = v.InferOutput<typeof level>;

const layerDefinition = v.object({
  uid: v.number(),
  identifier: v.string(),
  tilesetDefUid: uid,
  autoTilesetDefUid: uid,
  tilePivotX: zero,
  tilePivotY: zero,
  parallaxFactorX: zero,
  parallaxFactorY: zero,
  intGridValues: listOf(
    v.object({ value: v.nullish(v.number()), identifier: text, color: v.nullish(v.string()) }),
  ),
});
export type LayerDefinition = v.InferOutput<typeof layerDefinition>;

const entityDefinition = v.object({
  identifier: v.string(),
  width: v.number(),
  height: v.number(),
  color: v.nullish(v.string()),
  renderMode: text,
  tags: listOf(v.string()),
  tileRect: v.nullish(
    v.object({ tilesetUid: v.number(), x: count, y: count, w: count, h: count }),
  ),
  fieldDefs: listOf(v.object({
    identifier: v.string(),
    __type: v.string(),
    defaultOverride: v.nullish(v.object({ params: listOf(json) })),
  })),
});
export type EntityDefinition = v.InferOutput<typeof entityDefinition>;

const tilesetDefinition = v.object({
  uid: v.number(),
  identifier: v.string(),
  relPath: text,
  embedAtlas: text,
  pxWid: count,
  pxHei: count,
  tileGridSize: side,
  spacing: v.nullish(count, 0),
  padding: v.nullish(count, 0),
  customData: listOf(v.object({ tileId: count, data: v.string() })),
  enumTags: listOf(v.object({ enumValueId: v.string(), tileIds: v.array(count) })),
});
export type TilesetDefinition = v.InferOutput<typeof tilesetDefinition>;

const enums = listOf(
  v.object({ identifier: v.string(), values: listOf(v.object({ id: v.string() })) }),
);

export const project = v.object({
  iid: text,
  defaultGridSize: v.nullish(side, 16),
  defs: v.object({
    layers: listOf(layerDefinition),
    entities: listOf(entityDefinition),
    tilesets: listOf(tilesetDefinition),
    enums,
    externalEnums: enums,
  }),
  levels: listOf(level),
  worlds: listOf(v.object({ identifier: v.string(), levels: listOf(level) })),
});
export type Project = v.InferOutput<typeof project>;
