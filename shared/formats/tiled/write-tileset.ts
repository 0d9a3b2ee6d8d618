import type { ImageRef } from "../../map/records/fields.ts";
import { findById } from "../../map/records/record.ts";
import type { TileInfo, Tileset } from "../../map/records/schemas.ts";
import { cutGrid, sheetGrid, tileIdLimit, tilePlace } from "../../map/tile-geometry.ts";
import { addGameSheet } from "../sheets.ts";
import { tileProperties } from "../tile-properties.ts";
import { gameNumber } from "../tilemaps.ts";
import { asFields, type Fields, kept, without } from "./document.ts";
import type { Rebase } from "./properties.ts";
import { collisionGrid, writeCollision } from "./shapes.ts";
import { writeWangSets } from "./write-wang.ts";
import type { Writing } from "./writing.ts";

/** A tileset's pictures as Tiled will see them. */
export interface Sheet {
  /** Tiled's id for a tile, or -1 where it has none. */
  tileId(id: number): number;
  /** One more than the highest of those ids that has a picture. */
  limit: number;
  /** Where each image went, relative to the map. */
  paths: Map<ImageRef, string>;
  fields(rebase: Rebase): Fields;
}

/** Writes a tileset's images: the artist's own wherever Tiled can cut them. */
export async function placeSheet(writing: Writing, tileset: Tileset): Promise<Sheet> {
  const { image, name, tileWidth, tileHeight, originX, spacingX, tiles } = tileset;
  if (!canBeCut(writing, tileset)) return await repacked(writing, tileset);
  const paths = new Map<ImageRef, string>();
  for (const own of [image, ...tiles.map((tile) => tile.image)]) {
    if (own) paths.set(own, await writing.placeImage(own, name));
  }
  const size = { tilewidth: tileWidth, tileheight: tileHeight, spacing: spacingX, margin: originX };
  if (!image) {
    const fields = { ...size, tilecount: paths.size, columns: kept(tileset).columns ?? 0 };
    return { tileId: (id) => id, limit: tileIdLimit(tileset), paths, fields: () => fields };
  }
  const { columns, rows } = image.width > 0 ? cutGrid(tileset, image) : sheetGrid(tileset);
  const limit = columns * rows;
  const hasOwnOrder = tileset.grids.length > 1 || sheetGrid(tileset).columns !== columns;
  return {
    limit,
    paths,
    tileId(id) {
      if (!hasOwnOrder) return id;
      const place = tilePlace(tileset, id);
      return place && place.column < columns ? place.row * columns + place.column : -1;
    },
    fields: (rebase) => ({
      ...{ ...size, tilecount: limit, columns },
      ...writing.imageFields(image, rebase(paths.get(image)!)),
    }),
  };
}

/** Tiled has one margin and one spacing. Phaser also takes the margin off the far side. */
function canBeCut({ syntax }: Writing, tileset: Tileset): boolean {
  const { image, originX, originY, spacingX, spacingY, grids, tiles } = tileset;
  if (!image) return grids.length === 0 || tiles.some((tile) => tile.image);
  if (!image.hash) return true;
  const inner = { width: image.width - originX, height: image.height - originY };
  const ours = cutGrid(tileset, image), phasers = cutGrid(tileset, inner);
  return originX === originY && spacingX === spacingY &&
    (syntax === "xml" || (ours.columns === phasers.columns && ours.rows === phasers.rows));
}

async function repacked({ output }: Writing, tileset: Tileset): Promise<Sheet> {
  const { path, png, columns, rows, tileWidth, tileHeight } = await addGameSheet(output, tileset);
  if (png) output.note(`The tiles of "${tileset.name}" are packed into ${path}, with no gaps.`);
  return {
    tileId: (id) => gameNumber(tileset, id),
    limit: columns * rows,
    paths: new Map(),
    fields: (rebase) => ({
      ...{ tilewidth: tileWidth, tileheight: tileHeight, spacing: 0, margin: 0 },
      ...{ tilecount: columns * rows, columns, image: rebase(path) },
      ...{ imagewidth: columns * tileWidth, imageheight: rows * tileHeight },
    }),
  };
}

/** `rebase` makes a path that is relative to the map relative to the file being written. */
export function tilesetFields(
  writing: Writing,
  tileset: Tileset,
  sheet: Sheet,
  rebase: Rebase,
): Fields {
  const { name, offsetX: x, offsetY: y, objectAlignment } = tileset, extra = kept(tileset);
  const solidName = typeof extra.solidName === "string" ? extra.solidName : undefined;
  const properties = tileProperties(writing.map, tileset, solidName);
  const { wangsets, probabilities } = writeWangSets(writing, tileset, sheet.tileId);
  const ids = [...tileset.tiles.map(({ id }) => id), ...properties.keys(), ...probabilities.keys()];
  const tiles = [...new Set(ids)].filter((id) => sheet.tileId(id) >= 0).map((id) => {
    const info = findById(tileset.tiles, id);
    return without({
      id: sheet.tileId(id),
      ...info && tileFields(writing, info, tileset, sheet, rebase),
      ...probabilities.has(id) && { probability: probabilities.get(id) },
      properties: writing.properties(properties.get(id) ?? [], rebase),
    });
  }).filter((tile) => Object.keys(tile).length > 1).sort((a, b) => Number(a.id) - Number(b.id));
  const pictures = sheet.fields(rebase);
  return {
    name,
    ...pictures,
    objectalignment: objectAlignment ?? undefined,
    tileoffset: x || y ? { x: Math.round(x), y: Math.round(y) } : undefined,
    ...without(extra, "origin", "solidName", "wangsets", "columns"),
    properties: writing.properties(tileset.properties, rebase),
    // Phaser expects a collection to list its tiles, even if it has none.
    tiles: tiles.length > 0 || !pictures.image ? tiles : undefined,
    wangsets: wangsets.length > 0 ? wangsets : undefined,
  };
}

function tileFields(
  writing: Writing,
  tile: TileInfo,
  tileset: Tileset,
  sheet: Sheet,
  rebase: Rebase,
): Fields {
  const { objectgroup, ...rest } = kept(tile), { type, image, rect, collision } = tile;
  const path = image && sheet.paths.get(image);
  const grid = collisionGrid(kept(tileset).grid, (rect ?? image)?.height ?? tileset.tileHeight);
  const shapes = collision.map((shape) => writeCollision(shape, grid));
  let lastId = shapes.reduce((last, { id }) => Math.max(last, Number(id) || 0), 0);
  const objects = shapes.map((shape) => ({ id: shape.id ?? ++lastId, ...shape }));
  const animation = tile.animation
    .map(({ tile, duration }) => ({ tileid: sheet.tileId(tile), duration }))
    .filter(({ tileid }) => tileid >= 0);
  const group = { draworder: "index", name: "", opacity: 1, visible: true, x: 0, y: 0 };
  return {
    type: type || undefined,
    ...rest,
    ...path && { ...rect, ...writing.imageFields(image, rebase(path)) },
    objectgroup: objectgroup || objects.length > 0
      ? { ...group, ...asFields(objectgroup), type: "objectgroup", objects }
      : undefined,
    animation: animation.length > 0 ? animation : undefined,
  };
}
