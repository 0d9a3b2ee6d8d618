// Compares an imported map with its entry in EXPECTED.json, accounting for each tile and object.
import { resolveArea } from "../../shared/autotile/resolve.ts";
import { summarise } from "../../shared/formats/summary.ts";
import { HEX_120, HEX_60, ORIENTATION_BITS } from "../../shared/map/cells/cell.ts";
import { chunkRect } from "../../shared/map/cells/chunk.ts";
import { lineage } from "../../shared/map/layer-tree.ts";
import type { Layer } from "../../shared/map/records/schemas.ts";
import type { Rect } from "../../shared/map/rect.ts";
import { contentBounds, planesOf, type Snapshot } from "../../shared/map/snapshot.ts";

interface ExpectedLayer {
  name: string;
  kind: string;
  filled?: number;
  objects?: number;
  /** LDtk: every tile, stacked and off the grid too, and the cells that an IntGrid's tiles cover. */
  tiles?: number;
  tileCells?: number;
  gridSize?: number;
}

export interface ExpectedMap {
  /** Of an LDtk level. */
  name?: string;
  orientation: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  infinite?: boolean;
  bounds?: Rect;
  layers: ExpectedLayer[];
  flipped: number;
}

/** A filled cell, or a tile that LDtk had between cells. */
interface Found {
  cell: string;
  hasTile: boolean;
  isFlipped: boolean;
}

function cellsIn(map: Snapshot, layer: Layer) {
  const found: Found[] = [];
  for (const key of planesOf(map, layer.id).tiles.keys()) {
    const area = chunkRect(key),
      { sources, tilesets, words, flags } = resolveArea(map, layer, area);
    sources.forEach((source, at) => {
      if (source === 0) return;
      found.push({
        cell: `${area.x + at % area.width},${area.y + Math.floor(at / area.width)}`,
        hasTile: tilesets[at] !== 0,
        isFlipped: (words[at] & ORIENTATION_BITS | flags[at] & (HEX_60 | HEX_120)) !== 0,
      });
    });
  }
  return found;
}

function looseTilesIn(map: Snapshot, layer: Layer, grid: number): Found[] {
  return map.objects.filter((object) => object.layer === layer.id).map((
    { x, y, height, data },
  ) => ({
    cell: `${Math.floor(x / grid)},${Math.floor((y - height) / grid)}`,
    hasTile: true,
    isFlipped: (data & ORIENTATION_BITS) !== 0,
  }));
}

const distinctCells = (found: Found[]) => new Set(found.map(({ cell }) => cell)).size;

export function differences(expected: ExpectedMap, map: Snapshot) {
  const faults: string[] = [], isLdtk = expected.name !== undefined, summary = summarise(map);
  const compare = (what: string, actual: unknown, wanted: unknown) => {
    const [is, should] = [actual, wanted].map((value) => JSON.stringify(value));
    if (wanted !== undefined && is !== should) {
      faults.push(`${isLdtk ? `${expected.name}: ` : ""}${what} is ${is}, not ${should}`);
    }
  };
  for (const key of ["orientation", "width", "height", "tileWidth", "tileHeight"] as const) {
    compare(key, summary[key], expected[key]);
  }
  compare("infinite", summary.infinite, expected.infinite ?? false);
  compare("bounds", contentBounds(map), expected.bounds);

  // An LDtk layer can become a group. In other formats, groups are not listed.
  const layers = map.layers.filter(({ parent, kind }) => isLdtk ? parent === 0 : kind !== "group")
    .filter(({ kind }) => !isLdtk || kind !== "image");
  compare("the layers", layers.map(({ name }) => name), expected.layers.map(({ name }) => name));
  if (layers.length !== expected.layers.length) return faults;

  let flipped = 0;
  expected.layers.forEach((wanted, index) => {
    const layer = layers[index], { name, kind } = wanted;
    const parts = map.layers.filter((part) => lineage(map.layers, part).includes(layer));
    const holdsTiles = ["tile", "auto", "intgrid"].includes(kind);
    if (!holdsTiles) {
      compare(`${name}'s kind`, layer.kind, wanted.objects === undefined ? "image" : "object");
      const objects = map.objects.filter((object) => object.layer === layer.id);
      return compare(`${name}'s objects`, objects.length, wanted.objects ?? 0);
    }
    const grid = wanted.gridSize ?? expected.tileWidth;
    const found = parts.flatMap((
      part,
    ) => [...cellsIn(map, part), ...looseTilesIn(map, part, grid)]);
    const tiles = found.filter(({ hasTile }) => hasTile);
    const filled = kind === "intgrid" ? found.length - tiles.length : distinctCells(tiles);
    compare(`${name}'s filled cells`, filled, wanted.filled);
    compare(
      `${name}'s tiles`,
      tiles.length,
      wanted.tiles ?? (kind === "intgrid" ? 0 : wanted.filled),
    );
    compare(`${name}'s cells with tiles`, distinctCells(tiles), wanted.tileCells);
    flipped += distinctCells(tiles.filter(({ isFlipped }) => isFlipped));
  });
  compare("flipped", flipped, expected.flipped);
  return faults;
}
