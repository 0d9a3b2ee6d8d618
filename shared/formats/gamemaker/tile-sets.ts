// A GameMaker tile set as a tileset, and its auto tile sets as terrains.
import { findLayout } from "../../autotile/layouts.ts";
import { INDEX_BITS, TILE_BITS } from "../../map/cells/cell.ts";
import { stableId } from "../../map/id.ts";
import { checked } from "../../map/records/record.ts";
import * as records from "../../map/records/schemas.ts";
import type { Terrain, Tileset } from "../../map/records/schemas.ts";
import { cutGrid } from "../../map/tile-geometry.ts";
import { placeholderGrids } from "../number-grids/read.ts";
import type { Project } from "./project.ts";
import * as schemas from "./schemas.ts";
import type { Reference, TileSet } from "./schemas.ts";

export interface LoadedTileSet {
  tileset: Tileset;
  terrains: Terrain[];
}

/** The layout whose frames are an auto tile set's slots, and the one that its terrain gets. */
const AUTO_LAYOUTS = new Map([
  [47, { slots: "gms47", layout: "custom-blob47" }],
  [16, { slots: "gms16", layout: "custom-corner16" }],
]);

/** Undefined where its file is missing. */
export async function loadTileSet(
  project: Project,
  reference: Reference,
): Promise<LoadedTileSet | undefined> {
  const fields = (await project.load("tilesets", reference, schemas.tileSet))?.fields;
  if (!fields) return undefined;
  const name = await project.nameOf("tilesets", reference);
  const image = fields.spriteId && await project.spriteImage(fields.spriteId);
  const cut = {
    tileWidth: fields.tileWidth,
    tileHeight: fields.tileHeight,
    originX: fields.tilexoff,
    originY: fields.tileyoff,
    spacingX: fields.tilehsep,
    spacingY: fields.tilevsep,
  };
  const tileset = checked(records.tileset, {
    ...placeholder(name, Math.min(fields.tile_count - 1, INDEX_BITS)),
    ...cut,
    ...image && { image, grids: [cutGrid(cut, image)] },
    tiles: animatedTiles(fields),
  }, `the tile set ${name}`);
  return { tileset, terrains: terrainsOf(fields, tileset, project) };
}

/** A tile set without its sheet, whose tiles show as numbers. */
export function placeholder(name: string, highest: number): Tileset {
  return checked(records.tileset, {
    id: stableId("gamemaker", "tileset", name),
    name,
    keepsNumbers: true,
    grids: placeholderGrids(Math.max(0, highest)),
    extra: { gamemaker: { name } },
  }, "a tile set");
}

/** GameMaker's longest animation. */
const MAX_FRAMES = 256;

/** Each tile of an animation plays it from its own frame on. */
function animatedTiles({ tileAnimationFrames, tileAnimationSpeed }: TileSet): Tileset["tiles"] {
  const duration = tileAnimationSpeed > 0 ? Math.round(1000 / tileAnimationSpeed) : 0;
  const tiles = new Map<number, Tileset["tiles"][number]>();
  for (const { frames } of duration > 0 ? tileAnimationFrames : []) {
    const steps = frames.slice(0, MAX_FRAMES).map((tile) => ({
      tile: tile & INDEX_BITS,
      duration,
    }));
    steps.forEach(({ tile: id }, start) => {
      if (id === 0 || tiles.has(id)) return;
      const animation = [...steps.slice(start), ...steps.slice(0, start)];
      tiles.set(id, checked(records.tileInfo, { id, animation }, "an animation"));
    });
  }
  return [...tiles.values()].sort((a, b) => a.id - b.id);
}

function terrainsOf({ autoTileSets }: TileSet, tileset: Tileset, { input }: Project): Terrain[] {
  return autoTileSets.flatMap(({ name, tiles, closed_edge }, index) => {
    const known = AUTO_LAYOUTS.get(tiles.length);
    if (!known) {
      input.note(`The auto tile set ${name} has ${tiles.length} tiles, so it gives no terrain.`);
      return [];
    }
    const masks = findLayout(known.slots)!.frames;
    return checked(records.terrain, {
      id: stableId("gamemaker", "terrain", tileset.name, index),
      name,
      tileset: tileset.id,
      layout: known.layout,
      outside: closed_edge ? "filled" : "empty",
      // A slot that was never filled holds tile 0.
      cases: tiles.flatMap((word, slot) =>
        word & INDEX_BITS ? { mask: masks[slot]!, variants: [{ data: word & TILE_BITS }] } : []
      ),
    }, `the auto tile set ${name}`);
  });
}
