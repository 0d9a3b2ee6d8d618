// A TileSet: the atlases, with each tile's place in its cell, collision, terrain and custom data.
import type { Property } from "../../map/records/fields.ts";
import { findById } from "../../map/records/record.ts";
import type { TileInfo, Tileset } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import {
  type Matrix,
  type Orientation,
  rotation,
  TILE_ORIENTATIONS,
} from "../../picture/orientation.ts";
import { solidTiles } from "../cell-data.ts";
import { cornerPoints, tileProperties } from "../tile-properties.ts";
import type { Atlas, Atlases, AtlasTile } from "./atlases.ts";
import type { Grid } from "./grid.ts";
import { type Lines, propertyValue } from "./scene.ts";
import { terrainSets } from "./terrains.ts";
import { string, vectors, wholeVector } from "./values.ts";

const FIRST_FLAG_BIT = 12;

/** Godot's flip_h, flip_v and transpose as bits 0-2, which also number a tile's alternatives. */
function flagsOf({ horizontal, vertical, diagonal }: Orientation): number {
  return +horizontal | +vertical << 1 | +diagonal << 2;
}

function apply([a, b, c, d]: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y, y: b * x + d * y };
}

// Godot's Variant.Type.
const ANY = 0, BOOL = 1, INT = 2, FLOAT = 3, STRING = 4, COLOR = 20;

function variantType({ type, value }: Property): number {
  if (typeof value === "number") return Number.isInteger(value) ? INT : FLOAT;
  if (typeof value === "string") return type === "colour" && value ? COLOR : STRING;
  return typeof value === "boolean" ? BOOL : ANY;
}

export class TileSet {
  /** The turned tiles that cells use, and that need alternatives. */
  #turned = new Map<AtlasTile, Set<Orientation>>();

  constructor(readonly atlases: Atlases, readonly grid: Grid, readonly id: string) {}

  /**
   * A cell's "alternative" field. Godot turns a tile about the cell's centre, so flags in the cell
   * serve only a square tile that lies there. Any other gets an alternative with its own origin.
   */
  alternative(tile: AtlasTile, orientation: Orientation): number {
    const atlas = this.atlases.sources[tile.source], flags = flagsOf(orientation);
    const { x, y } = this.#centre(atlas, TILE_ORIENTATIONS[0]);
    if (x === 0 && y === 0 && atlas.tileWidth === atlas.tileHeight) return flags << FIRST_FLAG_BIT;
    this.#turned.set(tile, (this.#turned.get(tile) ?? new Set()).add(orientation));
    return flags;
  }

  /** Where a tile's centre lies from its cell's. */
  #centre({ tileset, tileWidth, tileHeight }: Atlas, { diagonal }: Orientation): Point {
    const { width, height } = this.grid.cell;
    return {
      x: ((diagonal ? tileHeight : tileWidth) - width) / 2 + tileset.offsetX,
      y: (height - (diagonal ? tileWidth : tileHeight)) / 2 + tileset.offsetY,
    };
  }

  /** Call it once every cell has asked for its alternative. */
  finish(): void {
    const { scene, sources } = this.atlases, { map, output } = scene, terrains = terrainSets(scene);
    const facts = new Map(map.tilesets.map((tileset) => [tileset, {
      solid: solidTiles(map, tileset),
      properties: tileProperties(map, tileset),
    }]));
    const custom = customDataLayers(
      [...facts.values()].flatMap((it) => [...it.properties.values()]),
    );
    const lines: Lines = {
      ...this.grid.lines,
      "physics_layer_0/collision_layer": "1",
      ...terrains.lines,
    };
    for (const [name, { index, type }] of custom) {
      lines[`custom_data_layer_${index}/name`] = string(name);
      lines[`custom_data_layer_${index}/type`] = `${type}`;
    }

    sources.forEach((atlas, source) => {
      const { tileset } = atlas, { solid, properties } = facts.get(tileset)!;
      const own: Lines = { resource_name: string(tileset.name), ...atlas.lines };
      for (const tile of atlas.tiles) {
        const info = findById(tileset.tiles, tile.id), at = `${tile.column}:${tile.row}`;
        if (info?.animation.length) {
          output.note(`The animations of "${tileset.name}" are left out.`);
        }
        const terrainOf = ({ bits }: Orientation) =>
          terrains.tiles.get(tileset.id)!.get(tile.id | bits);
        const declared = TILE_ORIENTATIONS.filter((orientation) =>
          orientation.bits === 0 || this.#turned.get(tile)?.has(orientation) ||
          terrainOf(orientation)
        );
        if (declared.length > 1) own[`${at}/next_alternative_id`] = "8";
        for (const orientation of declared) {
          const alternative = flagsOf(orientation);
          const data: Lines = {
            ...this.#placing(atlas, orientation),
            ...terrainOf(orientation),
            ...this.#collision(atlas, orientation, info, solid.has(tile.id)),
          };
          for (const property of properties.get(tile.id) ?? []) {
            const layer = custom.get(property.name);
            if (layer) data[`custom_data_${layer.index}`] = propertyValue(property);
          }
          own[`${at}/${alternative}`] = `${alternative}`;
          for (const key in data) own[`${at}/${alternative}/${key}`] = data[key];
        }
      }
      lines[`sources/${source}`] = scene.resource(
        "TileSetAtlasSource",
        `${this.id}_${source}`,
        own,
      );
    });
    scene.resource("TileSet", this.id, lines);
  }

  #placing(atlas: Atlas, orientation: Orientation): Lines {
    const { x, y } = this.#centre(atlas, orientation);
    if (!Number.isInteger(x) || !Number.isInteger(y)) {
      const { output } = this.atlases.scene;
      output.note(`Godot draws the tiles of "${atlas.tileset.name}" up to half a pixel off.`);
    }
    return {
      flip_h: orientation.horizontal && "true",
      flip_v: orientation.vertical && "true",
      transpose: orientation.diagonal && "true",
      texture_origin: (x !== 0 || y !== 0) && wholeVector(-x, -y),
    };
  }

  /** A tile's own shapes, or for a solid one that has none, its whole cell. */
  #collision(
    atlas: Atlas,
    orientation: Orientation,
    info: TileInfo | undefined,
    isSolid: boolean,
  ): Lines {
    const centre = this.#centre(atlas, orientation);
    const polygons = (info?.collision ?? []).flatMap((shape) => {
      const corners = cornerPoints(shape);
      if (!hasArea(corners)) return this.#noteNoArea(atlas.tileset);
      return [corners.map((corner) => {
        const { x, y } = apply(rotation(shape.rotation), corner);
        const inTile = {
          x: shape.x + x - atlas.tileWidth / 2,
          y: shape.y + y - atlas.tileHeight / 2,
        };
        const turned = apply(orientation.matrix, inTile);
        return { x: centre.x + turned.x, y: centre.y + turned.y };
      })];
    });
    if (isSolid && polygons.length === 0) polygons.push(this.grid.outline);
    return Object.fromEntries(
      polygons.map((points, index) => [`physics_layer_0/polygon_${index}/points`, vectors(points)]),
    );
  }

  #noteNoArea({ name }: Tileset): [] {
    this.atlases.scene.output.note(`Collision shapes of "${name}" that have no area are left out.`);
    return [];
  }
}

export function hasArea([first, ...rest]: readonly Point[]): boolean {
  return rest.some(({ x, y }, index) => {
    const next = rest[index + 1] ?? first;
    return (x - first.x) * (next.y - first.y) !== (y - first.y) * (next.x - first.x);
  });
}

/** A layer for each name. Whole and other numbers make a float one, and any other mix an untyped. */
function customDataLayers(tiles: Property[][]): Map<string, { index: number; type: number }> {
  const layers = new Map<string, { index: number; type: number }>();
  for (const property of tiles.flat().filter(({ name }) => name !== "")) {
    const type = variantType(property), layer = layers.get(property.name);
    if (!layer) layers.set(property.name, { index: layers.size, type });
    else if (layer.type !== type) {
      layer.type = [layer.type, type].every((it) => it === INT || it === FLOAT) ? FLOAT : ANY;
    }
  }
  return layers;
}
