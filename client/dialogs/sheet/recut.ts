// Cuts a sheet that the map already holds in another way, as one undo step.
import { terrainArt } from "../../../shared/map/new-terrain.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { cutOf } from "../../../shared/autotile/recognition/cuts.ts";
import { grownGrids, sheetGrid } from "../../../shared/map/tile-geometry.ts";
import { isInUse } from "../../../shared/map/usage.ts";
import type { Editor } from "../../editor.ts";
import { isShared } from "../../panels/art.ts";
import { chosenArt } from "../terrain/terrain-edits.ts";

/** Whether anything, here or in the project's other maps, may name its tiles by their ids. */
function hasFixedIds(editor: Editor, { id, tiles }: Tileset): boolean {
  const { view } = editor.map;
  return tiles.length > 0 || isShared(editor, "tilesets", id) || isInUse(view, "tilesets", id) ||
    view.brushes.some(({ cells }) => cells.includes(id));
}

/** `fresh` is the sheet as if just added. Placed tiles and terrains keep their column and row. */
export function recut(editor: Editor, old: Tileset, fresh: Tileset): void {
  const { map } = editor, { view } = map, { tilesets, terrains } = map.records;
  const ids = hasFixedIds(editor, old)
    ? { grids: grownGrids(old, sheetGrid(fresh)) }
    : { grids: fresh.grids, keepsNumbers: fresh.keepsNumbers };
  const image = { ...old.image!, colourKey: fresh.image!.colourKey };
  map.edit(() => {
    tilesets.update(old.id, { ...cutOf(fresh), ...ids, image });
    const replaced: Tileset[] = [];
    for (const terrain of view.terrains) {
      const own = findById(view.tilesets, terrain.tileset);
      if (own?.expandedFrom !== old.id) continue;
      const { layout, block } = chosenArt(view, terrain);
      const { expanded } = terrainArt({ ...fresh, id: old.id }, layout, block);
      const { id, image, tileWidth, tileHeight } = expanded!;
      tilesets.add({ ...own, id, image, tileWidth, tileHeight });
      terrains.update(terrain.id, { tileset: id });
      replaced.push(own);
    }
    for (const { id } of replaced) if (!isInUse(map.view, "tilesets", id)) tilesets.remove(id);
  });
}
