// Formats in which a cell is only ever a tile have no room for painted bits, or for terrains without
// art. Both become layers of plain coloured tiles, whose properties say what they stand for.
import { layersAffectEachOther } from "../autotile/resolve.ts";
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { ALL_BITS } from "../map/cells/cell.ts";
import { CELL_SIZE, type Chunk, type ChunkKey, chunkRect } from "../map/cells/chunk.ts";
import {
  buildPlane,
  cellAt,
  NO_CELLS,
  type Plane,
  type Planes,
  planeSources,
} from "../map/cells/plane.ts";
import { type Id, stableId } from "../map/id.ts";
import { imageHash } from "../map/image-hash.ts";
import { checked, findById } from "../map/records/record.ts";
import {
  type Layer,
  type TileInfo,
  type Tileset,
  tileset as schema,
} from "../map/records/schemas.ts";
import { cellSize, planesOf, type Snapshot, type WholeMap } from "../map/snapshot.ts";
import { blankPixels } from "../picture/pixels.ts";
import { encodePng } from "../picture/png.ts";
import { bitName, makeProperty, USER_BIT_NUMBERS } from "./tile-properties.ts";

/** The properties of a hidden layer: the bit that it holds, and the name of the layer that has it. */
const BIT_PROPERTY = "groutBit", LAYER_PROPERTY = "groutLayer";
const BIT_COLOUR = "#ff408080";

type Marker = { colour: string } & Partial<TileInfo>;

/** The map with its marker layers and their tilesets added. */
export async function withMarkerLayers(
  whole: WholeMap,
): Promise<{ marked: WholeMap; notes: string[] }> {
  const notes: string[] = [];
  const map = whole.snapshot, images = new Map(whole.images), cells = new Map(map.cells);
  const layers: Layer[] = [], tilesets = [...map.tilesets];
  const artless = map.terrains.filter(({ tileset }) => !findById(map.tilesets, tileset));

  const sheetFor = async (layer: Layer, kind: string, markers: Marker[]) => {
    const { width, height } = cellSize(map, layer), name = `grout-${kind}-${width}x${height}`;
    const id = stableId("markers", name);
    if (!tilesets.some((tileset) => tileset.id === id)) {
      const { tileset, png } = await markerTileset(id, name, width, height, markers);
      tilesets.push(tileset);
      images.set(tileset.image!.hash!, png);
    }
    return id;
  };
  const addAbove = (layer: Layer, suffix: string, tiles: Plane, fields: Partial<Layer>) => {
    const id = stableId("markers", layer.id, suffix), name = `${layer.name} (${suffix})`;
    layers.push({ ...layer, id, name, mask: ALL_BITS, properties: [], extra: {}, ...fields });
    cells.set(id, { tiles, bits: NO_CELLS });
  };

  for (const layer of map.layers) {
    layers.push(layer);
    const { tiles, bits } = planesOf(map, layer.id),
      sources = artless.length > 0 ? [...planeSources(tiles)] : [];
    const isArtless = (source: Id) => artless.some(({ id }) => id === source);
    if (sources.some(isArtless)) {
      notes.push("Terrains without art are written as plain coloured tiles.");
      const markers = artless.map(({ name, colour, solid, bits, properties }) => {
        const named = [makeProperty("terrain", "text", name), ...properties];
        return { colour, solid, bits, properties: named };
      });
      const sheet = await sheetFor(layer, "terrains", markers);
      const plane = markerPlane(
        tiles,
        sheet,
        (source) => artless.findIndex(({ id }) => id === source),
      );
      if (sources.every(isArtless) && !layersAffectEachOther(map)) {
        cells.set(layer.id, { tiles: plane, bits });
      } else addAbove(layer, "terrains", plane, {});
    }
    const painted = paintedWord(bits);
    for (const [tile, bit] of USER_BIT_NUMBERS.entries()) {
      if (!(painted >>> bit & 1)) continue;
      notes.push("Bits painted on cells are written as hidden layers, one for each bit.");
      const markers = USER_BIT_NUMBERS.map((bit) => ({ colour: BIT_COLOUR, bits: 2 ** bit }));
      const sheet = await sheetFor(layer, "bits", markers);
      const plane = markerPlane(bits, sheet, (_, data) => data >>> bit & 1 ? tile : -1);
      const properties = [
        makeProperty(BIT_PROPERTY, "number", bit),
        makeProperty(LAYER_PROPERTY, "text", layer.name),
      ];
      addAbove(layer, bitName(map, bit), plane, { visible: false, properties });
    }
  }
  if (tilesets.length === map.tilesets.length) return { marked: whole, notes };
  return { marked: { snapshot: { ...map, layers, tilesets, cells }, images }, notes };
}

function paintedWord(bits: Plane): number {
  let word = 0;
  for (const key of bits.keys()) {
    const palette = bits.get(key)?.palette ?? [];
    for (let at = CELL_SIZE; at < palette.length; at += CELL_SIZE) word |= palette[at + 1];
  }
  return word;
}

/** A marker tile for each cell that `tileFor` gives one; -1 is none. */
function markerPlane(
  plane: Plane,
  tileset: Id,
  tileFor: (source: Id, data: number) => number,
): Plane {
  const chunks = new Map<ChunkKey, Chunk>();
  for (const key of plane.keys()) {
    const chunk = plane.get(key);
    if (!chunk) continue;
    const palette = new Uint32Array(chunk.palette.length);
    for (let at = CELL_SIZE; at < palette.length; at += CELL_SIZE) {
      const tile = tileFor(chunk.palette[at], chunk.palette[at + 1]);
      if (tile >= 0) palette[at] = tileset, palette[at + 1] = tile;
    }
    chunks.set(key, { palette, indices: chunk.indices });
  }
  return chunks;
}

async function markerTileset(
  id: Id,
  name: string,
  tileWidth: number,
  tileHeight: number,
  markers: Marker[],
): Promise<{ tileset: Tileset; png: Uint8Array }> {
  const width = tileWidth, height = tileHeight * markers.length;
  if (width * height > LIMITS.imagePixels) {
    throw new GroutError(`Marker tiles for cells of ${tileWidth}x${tileHeight} are too large.`);
  }
  const pixels = blankPixels(width, height), tileBytes = tileWidth * tileHeight * 4;
  markers.forEach(({ colour }, tile) => {
    const rgba = colour.padEnd(9, "f").match(/\w\w/g)!.map((hex) => parseInt(hex, 16));
    for (let at = 0; at < tileBytes; at++) pixels.data[tile * tileBytes + at] = rgba[at & 3];
  });
  const png = await encodePng(pixels);
  const tileset = checked(schema, {
    ...{ id, name, tileWidth, tileHeight },
    image: { hash: imageHash(png), width, height, path: `${name}.png` },
    grids: [{ columns: 1, rows: markers.length }],
    tiles: markers.map((marker, id) => ({ ...marker, id })),
  }, "the marker tiles");
  return { tileset, png };
}

/** Gives the bits of hidden marker layers back to the layers that they were painted on. */
export function withoutBitLayers(map: Snapshot): Snapshot {
  const cells = new Map<Id, Planes>(map.cells), bitNames = new Map<number, string>();
  const sheets = new Set<Id>();
  const byName = new Map<unknown, Layer>();
  const layers = map.layers.filter((layer) => {
    if (layer.kind !== "tile") return true;
    const stated = (key: string) => layer.properties.find(({ name }) => name === key)?.value;
    const bit = USER_BIT_NUMBERS.find((bit) => bit === stated(BIT_PROPERTY));
    const owner = byName.get(stated(LAYER_PROPERTY));
    if (!owner || bit === undefined) return byName.set(layer.name, layer);
    const { tiles } = planesOf(map, layer.id), below = cells.get(owner.id)!;
    cells.set(owner.id, { ...below, bits: withBit(below.bits, tiles, bit) });
    cells.delete(layer.id);
    for (const source of planeSources(tiles)) sheets.add(source);
    const name = layer.name.slice(owner.name.length + 2, -1);
    if (name !== `bit${bit}`) bitNames.set(bit, name);
    return false;
  });
  if (layers.length === map.layers.length) return map;
  for (const { tiles } of cells.values()) for (const id of planeSources(tiles)) sheets.delete(id);
  for (const { tileset } of [...map.objects, ...map.terrains]) sheets.delete(tileset);
  const named = [...bitNames].map(([bit, name]) => ({ bit, name, colour: BIT_COLOUR.slice(0, 7) }));
  const tilesets = map.tilesets.filter(({ id }) => !sheets.has(id));
  return { ...map, layers, cells, tilesets, settings: { ...map.settings, bitNames: named } };
}

function withBit(bits: Plane, marks: Plane, bit: number): Plane {
  const merged = new Map([...bits.keys()].map((key) => [key, bits.get(key)!]));
  for (const key of marks.keys()) {
    const part = buildPlane(chunkRect(key), (x, y, set) => {
      const word = cellAt(bits, x, y).data | (cellAt(marks, x, y).source ? 1 << bit : 0);
      if (word !== 0) set(x, y, 0, word >>> 0, 0);
    });
    for (const [key, chunk] of part) merged.set(key, chunk);
  }
  return merged;
}
