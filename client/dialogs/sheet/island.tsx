// A sample island, which shows at a glance whether a terrain's tiles meet.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { GroutError } from "../../../shared/error.ts";
import { EMPTY, terrainCell } from "../../../shared/map/cells/cell.ts";
import type { ImageStore } from "../../../shared/map/image-store.ts";
import { terrainArt } from "../../../shared/map/new-terrain.ts";
import type { Terrain, Tileset } from "../../../shared/map/records/schemas.ts";
import { makeSnapshot, type Snapshot } from "../../../shared/map/snapshot.ts";
import { MapPicture } from "../../canvas/map-picture.tsx";
import { swatch } from "../../canvas/swatch.ts";
import type { Cells } from "./map-fit.ts";
import type { Choice } from "./sheet-draft.ts";

/** It has outer and inner corners, a hole, strips both ways and a cell on its own. */
const ISLAND = [
  ".#####..#.",
  "#######.#.",
  "###.######",
  "#######.#.",
  "#####.....",
  ".###..##.#",
];

/** Walls that face floors stand round the island, which is made of one of those floors. */
function islandOf(map: Snapshot, terrain: Terrain): ReturnType<typeof swatch> {
  const { id, neighbours } = terrain, isWall = neighbours?.includes(id) === false;
  const floor = isWall ? map.terrains.find((other) => neighbours.includes(other.id)) : undefined;
  const margin = floor ? 1 : 0, width = ISLAND[0].length + 2 * margin;
  const height = ISLAND.length + 2 * margin;
  const isLand = (x: number, y: number) => ISLAND[y - margin]?.[x - margin] === "#";
  const cells = Array.from({ length: width * height }, (_, nth) => {
    const x = nth % width, y = Math.floor(nth / width);
    if (isLand(x, y)) return terrainCell(floor?.id ?? id);
    const isShore = [-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => isLand(x + dx, y + dy)));
    return floor && isShore ? terrainCell(id) : EMPTY;
  });
  return swatch(map, { width, height, cells });
}

/** A map that holds just the terrain that a choice would make, or why there can be none. */
export function mapWith(sheet: Tileset, choice: Choice, cells: Cells): Snapshot | GroutError {
  try {
    const { fields, expanded } = terrainArt(sheet, choice.layout, choice.block);
    return makeSnapshot({
      settings: cells,
      tilesets: expanded ? [sheet, expanded] : [sheet],
      terrains: [{ id: sheet.id === 2 ? 3 : 2, ...fields }],
    });
  } catch (error) {
    if (error instanceof GroutError) return error;
    throw error;
  }
}

interface Props {
  map: Snapshot;
  terrain: Terrain;
  images: ImageStore;
  width: number;
  height: number;
  label?: string;
}

export function Island({ map, terrain, ...picture }: Props): JSX.Element {
  const island = useMemo(() => islandOf(map, terrain), [map, terrain]);
  return (
    <div class="island">
      <MapPicture {...island} {...picture} />
    </div>
  );
}
