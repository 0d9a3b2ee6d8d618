// The changes that the terrain dialog makes. Each is one undo step, and teammates see it at once.
import { casesOf, layoutOf, type Variant } from "../../../shared/autotile/cases.ts";
import { findLayout } from "../../../shared/autotile/layouts.ts";
import { masksOf } from "../../../shared/autotile/masks.ts";
import type { Block } from "../../../shared/map/new-terrain.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Terrain, Tileset } from "../../../shared/map/records/schemas.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import type { TileMap } from "../../../shared/map/tile-map.ts";
import { isInUse } from "../../../shared/map/usage.ts";

/** A terrain's art as its user chose it: for quarter tiles, the block before it was expanded. */
export interface ChosenArt {
  sheet: Tileset | undefined;
  layout: string;
  block: Block;
}

export function chosenArt(map: Snapshot, { tileset, layout, block }: Terrain): ChosenArt {
  const own = findById(map.tilesets, tileset), quarters = own?.image?.quarters;
  const sheet = own && findById(map.tilesets, own.expandedFrom);
  if (!quarters || !sheet) return { sheet: own, layout, block };
  const column = Math.round((quarters.x - sheet.originX) / (sheet.tileWidth + sheet.spacingX));
  const row = Math.round((quarters.y - sheet.originY) / (sheet.tileHeight + sheet.spacingY));
  return { sheet, layout: quarters.layout, block: { column, row } };
}

/** The tiles drawn for each mask. A mask that only borrows tiles has none. */
export function drawnCases(map: Snapshot, terrain: Terrain): Map<number, readonly Variant[]> {
  const tileset = findById(map.tilesets, terrain.tileset);
  const cases = tileset ? [...casesOf(terrain, tileset)] : [];
  return new Map(
    cases.filter(([mask, { drawnFor }]) => drawnFor === mask)
      .map(([mask, { variants }]) => [mask, variants]),
  );
}

/** A corner terrain draws nothing where none of it is, so it needs no tile for mask 0. */
export function neededMasks(terrain: Terrain): number[] {
  const { kind } = layoutOf(terrain);
  return masksOf(kind).filter((mask) => kind !== "corner16" || mask !== 0);
}

/** Going over to the custom layout of the same kind keeps the tiles that each case has. */
export function setArt(map: TileMap, terrain: Terrain, { sheet, layout, block }: ChosenArt): void {
  const next = findLayout(layout), old = findById(map.tilesets, terrain.tileset);
  const keepsTiles = next?.frames.length === 0 && next.kind === layoutOf(terrain).kind &&
    sheet?.id === terrain.tileset;
  const cases = [...drawnCases(map.view, terrain)]
    .map(([mask, variants]) => ({ mask, variants: [...variants] }));
  map.edit(() => {
    map.updateTerrain(terrain, {
      tileset: sheet ?? null,
      layout,
      block,
      ...keepsTiles && { cases },
    });
    if (old?.expandedFrom && !isInUse(map.view, "tilesets", old.id)) {
      map.records.tilesets.remove(old.id);
    }
  });
}

/** With no variants, the mask goes back to its layout's tile. */
export function setVariants(
  map: TileMap,
  terrain: Terrain,
  mask: number,
  variants: readonly Variant[],
): void {
  // Read afresh, so that a teammate's change to another case is kept.
  const { cases } = map.records.terrains.get(terrain.id) ?? terrain;
  const others = cases.filter((other) => other.mask !== mask);
  const own = variants.length > 0 ? [{ mask, variants: [...variants] }] : [];
  map.updateTerrain(terrain, { cases: [...others, ...own].sort((a, b) => a.mask - b.mask) });
}
