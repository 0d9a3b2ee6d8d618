// From a tileset's terrains to Wang sets.
import { casesOf, layoutOf } from "../../autotile/cases.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Terrain, Tileset } from "../../map/records/schemas.ts";
import { asList, type Fields, kept } from "./document.ts";
import { LONE_TILE, OUTSIDE, terrainFingerprint, WANG_PLACES } from "./wang.ts";
import type { Writing } from "./writing.ts";

const TYPES = { blob47: "mixed", edge16: "edge", corner16: "corner" };

export interface WrittenWang {
  wangsets: Fields[];
  /** By tile id, where it is not 1. */
  probabilities: Map<number, number>;
}

/** The sets that were imported go back as they came. Each new or changed terrain adds its own. */
export function writeWangSets(
  writing: Writing,
  tileset: Tileset,
  tileId: (id: number) => number,
): WrittenWang {
  const terrains = writing.map.terrains.filter((terrain) => terrain.tileset === tileset.id);
  const imported = asList(kept(tileset).wangsets), probabilities = new Map<number, number>();
  const isAsImported = (terrain: Terrain) =>
    imported.length > 0 && kept(terrain).fingerprint === terrainFingerprint(terrain);
  const changed = terrains.filter((terrain) => !isAsImported(terrain));
  // A set that Grout wrote holds one terrain, and goes or changes with it.
  const isCurrent = ({ properties }: Fields, index: number) =>
    !asList(properties).some(({ name }) => name === OUTSIDE) ||
    terrains.some((terrain) => kept(terrain).wangset === index && isAsImported(terrain));
  const icon = ({ tile }: Fields) => Number(tile) >= 0 ? tileId(Number(tile)) : -1;

  const wangsets: Fields[] = imported.filter(isCurrent).map((set) => ({
    ...set,
    tile: icon(set),
    colors: asList(set.colors).map((colour) => ({ ...colour, tile: icon(colour) })),
    wangtiles: asList(set.wangtiles)
      .map((tile) => ({ ...tile, tileid: tileId(Number(tile.tileid)) }))
      .filter(({ tileid }) => tileid >= 0),
  }));
  for (const terrain of changed) {
    wangsets.push(wangSetOf(writing, terrain, tileset, tileId, probabilities));
  }
  return { wangsets, probabilities };
}

function wangSetOf(
  { output, properties: writeProperties }: Writing,
  terrain: Terrain,
  tileset: Tileset,
  tileId: (id: number) => number,
  probabilities: Map<number, number>,
): Fields {
  const { name, colour, outside } = terrain, { kind } = layoutOf(terrain);
  const wangids = new Map<number, number[]>();
  const properties: Fields[] = [{ name: OUTSIDE, type: "string", value: outside }];
  let tile = -1;
  for (const [mask, { variants, drawnFor }] of casesOf(terrain, tileset)) {
    // A Wang tile cannot be a flipped one.
    const upright = variants.filter(({ data }) => data <= INDEX_BITS && tileId(data) >= 0);
    if (drawnFor !== mask || upright.length === 0) continue;
    tile = tileId(upright[0].data);
    if (mask === 0) properties.push({ name: LONE_TILE, type: "int", value: tile });
    const wangid = Array(8).fill(0);
    WANG_PLACES[kind].forEach((at, bit) => wangid[at] = mask >> bit & 1);
    for (const { data, weight } of mask === 0 ? [] : upright) {
      wangids.set(tileId(data), wangid);
      if (weight !== 1) probabilities.set(data, weight);
    }
  }
  if (terrain.neighbours || terrain.looksAt !== "own-layer") {
    output.note(`A Wang set cannot say what "${name}" joins up with. Its cells keep their tiles.`);
  }
  const own = terrain.extra.tiled ? writeProperties(terrain.properties) : undefined;
  return {
    name,
    type: TYPES[kind],
    tile,
    colors: [{ name, color: colour.slice(0, 7), tile, probability: 1, properties: own }],
    wangtiles: [...wangids].sort(([a], [b]) => a - b).map(([tileid, wangid]) => ({
      tileid,
      wangid,
    })),
    properties,
  };
}
