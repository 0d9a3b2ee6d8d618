// Confirming the sheet dialog: one edit, and so one undo step.
import { dequal } from "dequal";
import { cutOf } from "../../../shared/autotile/recognition/cuts.ts";
import { terrainCell, tileCell } from "../../../shared/map/cells/cell.ts";
import type { Id } from "../../../shared/map/id.ts";
import { terrainArt } from "../../../shared/map/new-terrain.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { pacer } from "../../../shared/picture/pacing.ts";
import type { Editor } from "../../editor.ts";
import { unusedName } from "../../panels/unused-name.ts";
import { singleCellBrush } from "../../tools/brush.ts";
import { type Cells, fitMap, type MapFit } from "./map-fit.ts";
import { type Choice, type SheetDraft, tilesetOptions } from "./sheet-draft.ts";

export interface Additions {
  terrains: readonly (Choice & { name: string })[];
  /** The floor that the terrains' walls face, or 0 where each joins itself. */
  faces: Id;
  cells: Cells;
  fit: MapFit;
}

/** Returns the new terrains' ids. A sheet that the map already holds, cut alike, is used again. */
export async function addSheet(
  editor: Editor,
  draft: SheetDraft,
  wanted: Additions,
): Promise<Id[]> {
  const { map } = editor, { source } = draft, cutting = draft.cutting.value;
  const cut = draft.cutAs(cutting);
  // A block that does not fit is refused before anything is added.
  for (const { layout, block } of wanted.terrains) terrainArt(cut, layout, block);
  const isSame = (other: Tileset) =>
    other.image?.hash === source.hash && other.image.colourKey === cutting.colourKey &&
    !other.image.quarters && dequal(cutOf(other), cutOf(cut));
  const known = source.tileset ?? map.tilesets.find(isSame);
  const pause = pacer();
  const prepared = known ?? await map.prepareTileset(source.png, tilesetOptions(source, cutting));
  await pause();
  const { tileset, terrains } = map.edit(() => {
    const tileset = known ??
      map.records.tilesets.add({ ...prepared, name: unusedName(source.name, map.tilesets) });
    const facing = { neighbours: [{ id: wanted.faces }], looksAt: "every-layer" } as const;
    const terrains = wanted.terrains.map(({ name, layout, block }) =>
      map.addTerrain({
        ...{ name: unusedName(name, map.terrains), tileset, layout, block },
        ...(wanted.faces ? facing : {}),
      }).id
    );
    fitMap(editor, wanted.cells, wanted.fit, source.name);
    return { tileset, terrains };
  });
  const first = tileCell(tileset.id, tileset.keepsNumbers ? 1 : 0);
  editor.toolbox.brush.value = singleCellBrush(terrains[0] ? terrainCell(terrains[0]) : first);
  return terrains;
}
