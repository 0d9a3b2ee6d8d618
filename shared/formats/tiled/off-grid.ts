// Every tile layer of a Tiled map shares one grid, so a layer with its own becomes tile objects.
import { drawMask } from "../../autotile/resolve.ts";
import { INDEX_BITS, ORIENTATION_BITS } from "../../map/cells/cell.ts";
import { checked, findById } from "../../map/records/record.ts";
import { type Layer, type MapObject, mapObject } from "../../map/records/schemas.ts";
import type { Snapshot } from "../../map/snapshot.ts";
import { tilePicture } from "../../map/tile-geometry.ts";
import { objectFrame } from "../../picture/object-shapes.ts";
import { projectionOf } from "../../picture/projection.ts";
import { exportArea, forEachBand } from "../tilemaps.ts";

/** The layer's tiles as objects that draw the same. They have no numbers yet. */
export function tileObjects(map: Snapshot, layer: Layer): MapObject[] {
  const area = exportArea(map, layer), mask = drawMask(map, layer);
  const cells = projectionOf(map, layer), { toObjectPixels } = projectionOf(map);
  const blank = checked(mapObject, { id: 1, shape: "tile" }, "a tile");
  const planes = new Map<number, MapObject[]>([[0, []]]);
  for (const { id } of map.terrains) planes.set(id, []);
  const corners = { ...area, width: area.width + 1, height: area.height + 1 };
  forEachBand(map, layer, corners, (band) => {
    for (const { tilesets, words, terrain } of [{ ...band, terrain: null }, ...band.duals]) {
      const back = terrain ? cells.fromCells(0.5, 0.5) : { x: 0, y: 0 };
      tilesets.forEach((id, at) => {
        const tileset = findById(map.tilesets, id);
        const x = band.area.x + at % band.area.width;
        const y = band.area.y + Math.floor(at / band.area.width);
        if (!tileset) return;
        const data = words[at] & mask & (INDEX_BITS | ORIENTATION_BITS);
        const { width = tileset.tileWidth, height = tileset.tileHeight } =
          tilePicture(tileset, data & INDEX_BITS) ?? {};
        const object = { ...blank, tileset: id, data, width, height };
        const cell = cells.cellBox(x, y), { box } = objectFrame(map, object);
        const place = toObjectPixels(
          cell.x - back.x + tileset.offsetX - box.x,
          cell.y + cell.height - back.y + tileset.offsetY - height - box.y,
        );
        planes.get(terrain?.id ?? 0)!.push({ ...object, ...place });
      });
    }
  });
  return [...planes.values()].flat();
}
