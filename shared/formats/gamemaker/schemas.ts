// The parts of GameMaker's resource files that Grout reads. Each field is optional where some
// release leaves it out, and `renamed` gives the fields of 2.2 their later names.
import * as v from "valibot";

function renamed<Schema extends v.GenericSchema>(
  names: Record<string, string>,
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema>> {
  const rename = (fields: unknown): unknown =>
    Object.fromEntries(
      Object.entries(fields ?? {}).map(([key, value]) => [
        Object.hasOwn(names, key) ? names[key] : key,
        value,
      ]),
    );
  return v.pipe(v.unknown(), v.transform(rename), schema as v.GenericSchema);
}

const number = v.nullish(v.number(), 0);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const text = v.nullish(v.string(), "");
/** Checked in one loop, as a layer may hold millions. */
const words = v.custom<number[]>(
  (list) =>
    Array.isArray(list) &&
    list.every((word) => Number.isInteger(word) && word >= -(2 ** 31) && word < 2 ** 32),
  "Expected a list of 32-bit whole numbers",
);

/** A name and a path from the project's root, or in 2.2 a GUID. Null where it names nothing. */
const reference = v.pipe(
  v.nullish(v.union([v.string(), v.object({ name: v.string(), path: v.string() })]), null),
  v.transform((to) => typeof to === "string" && /^[0-]*$/.test(to) ? null : to),
);
export type Reference = NonNullable<v.InferOutput<typeof reference>>;

/** Alpha, blue, green, red, from the top byte down. */
const colour = v.nullish(
  v.union([
    v.number(),
    v.pipe(v.object({ Value: v.number() }), v.transform(({ Value }) => Value)),
  ]),
  0xffffffff,
);

const tiles = v.pipe(
  v.object({
    SerialiseWidth: count,
    SerialiseHeight: count,
    TileSerialiseData: v.nullish(words),
    TileCompressedData: v.nullish(words),
    TileDataFormat: v.optional(v.number(), 1),
    /** Where this object starts and ends in the file's text. `parseResource` adds it. */
    span: v.tuple([count, count]),
  }),
  v.check(
    (found) => Boolean(found.TileSerialiseData ?? found.TileCompressedData),
    "Expected TileSerialiseData or TileCompressedData",
  ),
);
export type RoomTiles = v.InferOutput<typeof tiles>;

/** An instance, or a sprite, sequence, particle system or text on an asset layer. */
const item = renamed(
  { objId: "objectId", modelName: "resourceType", frameIndex: "headPosition" },
  v.object({
    resourceType: text,
    name: text,
    x: number,
    y: number,
    rotation: number,
    scaleX: v.nullish(v.number(), 1),
    scaleY: v.nullish(v.number(), 1),
    imageIndex: number,
    /** A sprite's frame. */
    headPosition: number,
    /** A tile from 1.4 draws the part from u0, v0 to u1, v1 of its sprite, at w by h pixels. */
    ...{ u0: number, v0: number, u1: number, v1: number, w: number, h: number },
    ignore: v.nullish(v.boolean(), false),
    objectId: reference,
    spriteId: reference,
    sequenceId: reference,
    particleSystemId: reference,
    text: v.nullish(v.string()),
    properties: v.nullish(
      v.array(v.object({ propertyId: reference, objectId: reference, value: text })),
      [],
    ),
  }),
);
export type RoomItem = v.InferOutput<typeof item>;

const layerFields = v.object({
  resourceType: text,
  name: text,
  depth: number,
  visible: v.nullish(v.boolean(), true),
  x: number,
  y: number,
  tilesetId: reference,
  tiles: v.nullish(tiles),
  instances: v.nullish(v.array(item)),
  assets: v.nullish(v.array(item)),
  spriteId: reference,
  colour,
  htiled: v.nullish(v.boolean(), false),
  vtiled: v.nullish(v.boolean(), false),
  stretch: v.nullish(v.boolean(), false),
  /** Checked as they are walked, so that no depth of nesting can overflow the stack. */
  layers: v.nullish(v.array(v.unknown()), []),
});
export const layer = renamed({ modelName: "resourceType" }, layerFields);
export type RoomLayer = v.InferOutput<typeof layer>;

export const resource = renamed(
  { modelName: "resourceType" },
  v.object({ resourceType: text, id: text, name: text }),
);

export const room = renamed(
  { parentId: "parentRoom" },
  v.object({
    name: text,
    parentRoom: reference,
    roomSettings: v.object({ Width: count, Height: count }),
    layers: v.array(v.unknown()),
  }),
);

const tileSide = v.pipe(count, v.minValue(1));

export const tileSet = renamed(
  {
    tilewidth: "tileWidth",
    tileheight: "tileHeight",
    auto_tile_sets: "autoTileSets",
    tile_animation_frames: "tileAnimationFrames",
    tile_animation_speed: "tileAnimationSpeed",
  },
  v.object({
    name: text,
    spriteId: reference,
    tileWidth: tileSide,
    tileHeight: tileSide,
    tilexoff: number,
    tileyoff: number,
    tilehsep: number,
    tilevsep: number,
    tile_count: number,
    autoTileSets: v.nullish(
      v.array(v.object({ name: text, closed_edge: v.nullish(v.boolean(), false), tiles: words })),
      [],
    ),
    tileAnimationFrames: v.nullish(v.array(v.object({ frames: words })), []),
    /** Frames a second. */
    tileAnimationSpeed: number,
  }),
);
export type TileSet = v.InferOutput<typeof tileSet>;

export const sprite = v.object({
  width: count,
  height: count,
  /** The origin: the first two in 2.2, and the sequence's since. */
  xorig: number,
  yorig: number,
  sequence: v.nullish(v.object({ xorigin: number, yorigin: number })),
  /** A frame's picture is named after its `name`, or in 2.2 its `id`. */
  frames: v.array(v.object({ name: text, id: text })),
});

/** An object of 2.2, whose variables a room names by GUID. */
export const object = v.object({
  properties: v.nullish(v.array(v.object({ id: text, varName: text })), []),
});
