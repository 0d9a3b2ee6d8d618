// From a Tiled map, or a tileset alone, to a snapshot.
import { basename } from "pathe";
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import type { Planes } from "../../map/cells/plane.ts";
import { type Id, stableId } from "../../map/id.ts";
import { checked, type InputOf } from "../../map/records/record.ts";
import { ORIENTATIONS, type Settings, settings } from "../../map/records/schemas.ts";
import { union } from "../../map/rect.ts";
import { contentBounds, makeSnapshot, type Snapshot } from "../../map/snapshot.ts";
import type { FileSource, ReadOptions, ReadResult } from "../format.ts";
import { Input } from "../input.ts";
import { withoutBitLayers } from "../marker-layers.ts";
import { stemOf } from "../paths.ts";
import * as tiled from "./document.ts";
import { keeping, kept, type TiledLayer, type TiledMap, without } from "./document.ts";
import { parseFile } from "./parse.ts";
import { readColour, readProperties } from "./properties.ts";
import { blocksOf, GidRanges, readCells } from "./read-cells.ts";
import { readObjects } from "./read-objects.ts";
import { IMAGE_KEYS, readImage, Tilesets } from "./read-tileset.ts";
import { withWangCells } from "./wang-cells.ts";

const MAX_GROUP_DEPTH = 64;
const FIRST_LAYER_ID = stableId("tiled layer") >>> 1;
const KINDS = {
  tilelayer: "tile",
  objectgroup: "object",
  imagelayer: "image",
  group: "group",
} as const;

export async function readMap(
  path: string,
  source: FileSource,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const input = new Input(path, source), file = await parseFile(await input.bytes());
  if (file.type === "tileset") return input.result(await tilesetAlone(file, input));
  if (file.type !== "map") throw new GroutError("It is not a Tiled map or tileset.");
  const map = checked(tiled.map, file as TiledMap, "the map");
  return input.result(await snapshotOf(map, input, options));
}

/** An empty map to paint with it. */
async function tilesetAlone(file: tiled.Fields, input: Input): Promise<Snapshot> {
  const from = checked(tiled.tileset, file, "the tileset");
  const grid = from.grid?.orientation === "isometric" ? from.grid : undefined;
  const tileWidth = grid?.width || from.tilewidth || 16;
  const tileHeight = grid?.height || from.tileheight || 16;
  const read = new Tilesets(input, { tileWidth, tileHeight });
  await read.addFound(from, input.path, basename(input.path));
  return makeSnapshot({
    settings: {
      name: stemOf(input.path),
      orientation: grid ? "isometric" : "orthogonal",
      tileWidth,
      tileHeight,
      bounds: { x: 0, y: 0, width: 32, height: 32 },
    },
    layers: [{ id: FIRST_LAYER_ID, name: "Ground" }],
    tilesets: read.tilesets,
    terrains: read.terrains,
  });
}

async function snapshotOf(from: TiledMap, input: Input, options: ReadOptions): Promise<Snapshot> {
  const settings = readSettings(from, stemOf(input.path)), flat = flatLayers(from);
  const blocks = flat.map(({ layer }) => layer.type === "tilelayer" ? blocksOf(layer, from) : []);
  if (
    blocks.flat().reduce((sum, { width, height }) => sum + width * height, 0) > LIMITS.fileCells
  ) {
    throw new GroutError(`Its layers hold more than ${LIMITS.fileCells} cells in all.`);
  }
  const { tileWidth, tileHeight, orientation } = settings;
  const read = new Tilesets(input, { tileWidth, tileHeight }), firstgids = [];
  for (const entry of from.tilesets ?? []) {
    firstgids.push({ firstgid: entry.firstgid ?? 1, id: await read.add(entry, input.path) });
  }

  const ranges = new GidRanges(firstgids, orientation === "hexagonal");
  const layers: InputOf<"layers">[] = [], cells = new Map<Id, Partial<Planes>>();
  for (const [index, { layer, id, parent }] of flat.entries()) {
    layers.push({ id, parent, ...await readLayer(layer, from, input) });
    cells.set(id, { tiles: await readCells(layer, blocks[index], ranges) });
  }
  const placed = flat.flatMap(({ layer, id }) =>
    layer.type === "objectgroup" && layer.objects?.map((object) => ({ object, layer: id })) || []
  );
  const { objects, templates } = await readObjects(placed, read, new GidRanges(firstgids, false));
  const extra = keeping({
    ...kept(settings),
    firstgids,
    templates: templates.length > 0 ? templates : undefined,
  });
  const { tilesets, terrains } = read;
  const map = makeSnapshot({
    settings: { ...settings, extra },
    ...{ layers, cells, objects },
    terrains: terrains.map((terrain, order) => ({ ...terrain, order })),
    tilesets: tilesets.map((tileset, order) => ({ ...tileset, order })),
  });
  const spills = blocks.flat().some(({ x, y, width, height }) =>
    x < 0 || y < 0 || x + width > from.width || y + height > from.height
  );
  const unmarked = withoutBitLayers(spills ? grownToContent(map, input) : map);
  for (const tileset of map.tilesets.filter((tileset) => !unmarked.tilesets.includes(tileset))) {
    input.forgetMissingImage(tileset.image?.path ?? "");
  }
  return options.onlyToDraw ? unmarked : withWangCells(unmarked, read.wang);
}

function readSettings(from: TiledMap, name: string): Settings {
  const { orientation, width, height, infinite } = from;
  if (!ORIENTATIONS.some((known) => known === orientation)) {
    throw new GroutError(
      `It is ${/^[aeiou]/.test(orientation) ? "an" : "a"} ${orientation.slice(0, 40)} map. ` +
        `Grout reads ${ORIENTATIONS.join(", ")} maps.`,
    );
  }
  if (!infinite && (Math.max(width, height) > LIMITS.mapSide || width * height > LIMITS.mapCells)) {
    throw new GroutError(
      `It is ${width}x${height} cells, and a map holds at most ${LIMITS.mapCells}, with ` +
        `${LIMITS.mapSide} along a side.`,
    );
  }
  const rest = without(
    from,
    ...["type", "version", "orientation", "renderorder", "tilewidth", "tileheight", "infinite"],
    ...["hexsidelength", "staggeraxis", "staggerindex", "backgroundcolor", "tilesets", "layers"],
    // An infinite map's size limits nothing, but Tiled keeps it.
    ...["properties", ...infinite ? [] : ["width", "height"]],
  );
  const fields = {
    name,
    orientation,
    tileWidth: from.tilewidth,
    tileHeight: from.tileheight,
    bounds: infinite ? null : { x: 0, y: 0, width, height },
    staggerAxis: from.staggeraxis || undefined,
    staggerIndex: from.staggerindex || undefined,
    hexSideLength: from.hexsidelength,
    renderOrder: from.renderorder || undefined,
    background: readColour(from.backgroundcolor),
    properties: readProperties(from.properties),
    extra: keeping(rest),
  };
  return checked(settings, fields as Settings, "the map");
}

/** Bottom first, each group before what it holds. */
function flatLayers(from: TiledMap): { layer: TiledLayer; id: Id; parent: Id }[] {
  const flat: ReturnType<typeof flatLayers> = [];
  const add = (layers: unknown[] = [], parent: Id, depth: number) => {
    if (depth > MAX_GROUP_DEPTH) {
      throw new GroutError(`Its groups are nested over ${MAX_GROUP_DEPTH} deep.`);
    }
    for (const fields of layers) {
      if (flat.length === LIMITS.layers) {
        throw new GroutError(`A map holds at most ${LIMITS.layers} layers.`);
      }
      const what = `layer ${flat.length + 1}`, id = FIRST_LAYER_ID + flat.length;
      const layer = checked(tiled.layer, fields as TiledLayer, what);
      flat.push({ layer, id, parent });
      if (layer.type === "group") add(layer.layers, id, depth + 1);
    }
  };
  add(from.layers, 0, 0);
  return flat;
}

async function readLayer(
  layer: TiledLayer,
  map: TiledMap,
  input: Input,
): Promise<Omit<InputOf<"layers">, "id">> {
  const { type, name, visible, locked, opacity = 1, properties } = layer;
  const isImage = type === "imagelayer";
  // Before Tiled 0.15, x and y placed an image.
  const { offsetx = isImage && layer.x || 0, offsety = isImage && layer.y || 0 } = layer;
  // Tiled places an image from the left of an isometric map, and Grout from its top point.
  const left = isImage && map.orientation === "isometric" ? map.height * map.tilewidth / 2 : 0;
  const rest = without(
    layer,
    ...["type", "name", "x", "y", "width", "height", "startx", "starty", "opacity", "visible"],
    ...["locked", "offsetx", "offsety", "encoding", "compression", "data", "chunks", "objects"],
    ...["layers", "draworder", "properties", ...IMAGE_KEYS],
  );
  return {
    kind: KINDS[type],
    name,
    visible,
    locked,
    opacity: Math.max(0, Math.min(1, opacity)),
    offsetX: offsetx - left,
    offsetY: offsety,
    image: isImage ? await readImage(layer, input.path, input) : null,
    properties: readProperties(properties),
    ySorted: type === "objectgroup" && layer.draworder !== "index",
    extra: keeping(rest),
  };
}

/** A layer can be larger than its map, as those for corner terrains are. Its cells must count. */
function grownToContent(map: Snapshot, input: Input): Snapshot {
  const { bounds } = map.settings, content = bounds && contentBounds(map);
  const grown = content && union(bounds, content);
  if (!grown || grown.width * grown.height === bounds!.width * bounds!.height) return map;
  input.note(`A layer reaches outside the map, which has grown to ${grown.width}x${grown.height}.`);
  return { ...map, settings: checked(settings, { ...map.settings, bounds: grown }, "the map") };
}
