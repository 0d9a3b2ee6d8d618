// A map as bare grids of numbers, a file each, as Blitz and CSV have it.
import { dirname, extname } from "pathe";
import { isCornerTerrain, type Resolved } from "../../autotile/resolve.ts";
import { GroutError } from "../../error.ts";
import { ORIENTATION_BITS, USER_BITS } from "../../map/cells/cell.ts";
import { planeSources } from "../../map/cells/plane.ts";
import type { Layer, Terrain } from "../../map/records/schemas.ts";
import { planesOf, type Snapshot } from "../../map/snapshot.ts";
import { paintedBits, solidCells } from "../cell-data.ts";
import type { WriteResult } from "../format.ts";
import type { Output } from "../output.ts";
import { safeName, stemOf, uniqueNames } from "../paths.ts";
import { addGameSheet } from "../sheets.ts";
import { counted } from "../text.ts";
import { exportArea, forEachBand, type Tilemap, tilemapsOf } from "../tilemaps.ts";
import { type Feature, FEATURES, noteLosses } from "./losses.ts";
import type { NumberGrid } from "./read.ts";

export interface GridEncoding {
  /** `tilemap` is absent where the numbers are not tiles. */
  encode(grid: NumberGrid, tilemap?: Tilemap): Uint8Array | string;
  keepsOrientation?: boolean;
  /** The numbers count the artist's own sheet from its first tile, so no blank is put first. */
  countsArtistsSheet?: boolean;
}

interface Part {
  name: string;
  holds: string;
  /** Null where the layer has nothing of the kind. */
  grid: NumberGrid | null;
  tilemap?: Tilemap;
}

/** The first layer's tiles go to the path asked for, and every other grid beside it. */
export async function writeGrids(output: Output, encoding: GridEncoding): Promise<WriteResult> {
  const map = output.map.snapshot, layers = map.layers.filter(({ kind }) => kind === "tile");
  if (layers.length === 0) throw new GroutError("The map has no tile layer to write.");
  const stem = stemOf(output.path), extension = extname(output.path), unique = uniqueNames();
  const onDisk = new Set(await output.existing.list(dirname(output.path)));
  const contents: string[] = [];
  let first: Uint8Array | string | undefined;
  for (const layer of layers) {
    const { width, height } = exportArea(map, layer);
    for (const { name, holds, grid, tilemap } of partsOf(map, layer)) {
      let file = `${first === undefined ? stem : unique(`${stem}-${safeName(name)}`)}${extension}`;
      // A grid that an earlier export wrote is emptied, or the game would go on loading it.
      if (!grid && !onDisk.has(file)) continue;
      if (tilemap && !encoding.keepsOrientation) dropOrientation(output, tilemap);
      const content = encoding.encode(
        grid ?? { width, height, words: new Uint32Array(width * height) },
        tilemap,
      );
      if (first === undefined) first = content;
      else file = output.add(file, content);
      const sheet = tilemap ? await describeSheet(output, tilemap, encoding) : "";
      if (grid) contents.push(`${file}: ${holds}${sheet}`);
      if (tilemap && (tilemap.offsetX !== 0 || tilemap.offsetY !== 0)) {
        output.note(`Draw ${file} ${tilemap.offsetX}, ${tilemap.offsetY} pixels off the origin.`);
      }
    }
  }
  if (contents.length > 1) output.note(`A file holds one grid. ${contents.join("; ")}.`);
  noteLosses(output, (Object.keys(FEATURES) as Feature[]).filter((lost) => lost !== "masks"));
  return output.result(first!);
}

async function describeSheet(
  output: Output,
  { tileset }: Tilemap,
  { countsArtistsSheet }: GridEncoding,
): Promise<string> {
  if (!tileset || (!tileset.image && tileset.tiles.every(({ image }) => !image))) return "";
  const path = countsArtistsSheet && tileset.image
    ? await output.addImage(tileset.image, tileset.name)
    : (await addGameSheet(output, tileset)).path;
  return `, drawn from ${path}`;
}

function dropOrientation(output: Output, { name, words }: Tilemap): void {
  let turned = 0;
  for (let i = 0; i < words.length; i++) {
    if (words[i] & ORIENTATION_BITS) turned++;
    words[i] &= ~ORIENTATION_BITS;
  }
  if (turned === 0) return;
  output.note(
    `"${name}" has ${counted(turned, "mirrored, flipped or turned tile")}, written upright. ` +
      "A .grout file holds them.",
  );
}

function partsOf(map: Snapshot, layer: Layer): Part[] {
  const { name } = layer, { width, height } = exportArea(map, layer);
  const sized = (words: Uint32Array | null) => words && { width, height, words };
  const tilemaps = tilemapsOf(map, layer), solid = solidCells(map, layer);
  const parts: Part[] = tilemaps.map((tilemap) => (
    { name: tilemap.name, holds: `the tiles of "${tilemap.name}"`, grid: tilemap, tilemap }
  ));
  const terrains = artlessTerrains(map, layer);
  const values = { holds: `the terrains without art of "${name}"`, grid: sized(terrains) };
  if (terrains && !tilemaps[0].tileset) parts[0] = { name, ...values };
  else parts.push({ name: `${name}-terrains`, ...values });
  const unused = [...map.tilesets, ...map.terrains.filter(isCornerTerrain)]
    .map((source) => `${name} (${source.name})`)
    .filter((other) => !tilemaps.some((tilemap) => tilemap.name === other));
  return [
    ...parts,
    ...unused.map((name) => ({ name, holds: "nothing", grid: null })),
    {
      name: `${name}-solid`,
      holds: `1 where "${name}" is solid`,
      grid: sized(solid && Uint32Array.from(solid)),
    },
    { name: `${name}-bits`, holds: `the user bits of "${name}"`, grid: sized(bitsOf(map, layer)) },
  ];
}

function gather(
  map: Snapshot,
  layer: Layer,
  valueAt: (band: Resolved, at: number) => number,
): Uint32Array | null {
  const area = exportArea(map, layer);
  let values: Uint32Array | null = null;
  forEachBand(map, layer, area, (band) => {
    const { x, y, width, height } = band.area;
    for (let row = 0; row < height; row++) {
      const start = (y + row - area.y) * area.width + x - area.x;
      for (let i = 0; i < width; i++) {
        const value = valueAt(band, row * width + i);
        if (value !== 0) (values ??= new Uint32Array(area.width * area.height))[start + i] = value;
      }
    }
  });
  return values;
}

/** Painted bits, with those that tiles and terrains give their cells. */
function bitsOf(map: Snapshot, layer: Layer): Uint32Array | null {
  const givers = [...map.terrains, ...map.tilesets.flatMap(({ tiles }) => tiles)];
  return givers.some(({ bits }) => bits !== 0)
    ? gather(map, layer, ({ words }, at) => words[at] & USER_BITS)
    : paintedBits(map, layer);
}

/** A terrain without art is written as its `value` property, or else its place in the list. */
function artlessTerrains(map: Snapshot, layer: Layer): Uint32Array | null {
  const used = planeSources(planesOf(map, layer.id).tiles);
  const valueOf = ({ properties }: Terrain, index: number) => {
    const value = properties.find(({ name }) => name === "value")?.value;
    return Number.isInteger(value) ? value as number : index + 1;
  };
  const values = new Map(
    map.terrains.flatMap((terrain, index) =>
      terrain.tileset === 0 && used.has(terrain.id) ? [[terrain.id, valueOf(terrain, index)]] : []
    ),
  );
  if (values.size === 0) return null;
  return gather(map, layer, ({ sources }, at) => values.get(sources[at]) ?? 0);
}
