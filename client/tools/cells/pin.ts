import { Pin } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { PINNED, sameCell, terrainCell, tileCell } from "../../../shared/map/cells/cell.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import type { Editor } from "../../editor.ts";
import { onlyCell } from "../brush.ts";
import { editableSurface } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { writePatches } from "../write.ts";

/** Pins to the tile in hand, or without one to the tile shown. A cell pinned to that is freed. */
function pinHint(editor: Editor, pointer: Pointer): Hint {
  const surface = editableSurface(editor, "tile"), { x, y } = surface.cellAt(pointer);
  const layer = editor.map.layer(surface.layer.id)!;
  const terrain = layer.terrainAt(x, y), shown = layer.tileAt(x, y);
  if (!terrain || !shown) throw new GroutError("Only a cell painted with a terrain can be pinned.");
  const held = onlyCell(editor.toolbox.brush.value);
  const isTile = editor.map.tilesets.some(({ id }) => id === held?.source);
  if (isTile && held!.source !== terrain.tileset && !pointer.mod) {
    throw new GroutError(
      `"${terrain.name}" can be pinned only to tiles of "${shown.tileset.name}".`,
    );
  }
  const pinned = tileCell(terrain.id, isTile ? held!.data : shown.data, PINNED);
  const frees = pointer.mod || sameCell(layer.cellAt(x, y), pinned);
  const cells = Region.ofPoints([{ x, y }]);
  const patch = cells.filledWith(frees ? terrainCell(terrain.id) : pinned);
  return {
    patches: [{ layer: layer.id, plane: "tiles", patch }],
    cells,
    label: frees ? "Unpin" : "Pin",
  };
}

export const pinTool: Tool = {
  id: "pin",
  title: "Pin a tile",
  icon: Pin,
  keys: ["n"],
  help: "Choose a tile, then click a terrain cell. Click again to unpin.",
  layer: "tile",
  usesBrush: true,
  options: ["turn"],
  hover(editor, pointer): Hint {
    const hint = pinHint(editor, pointer);
    // Just after pinning, a preview of unpinning would look as if the click had failed.
    return hint.label === "Pin" ? hint : { ...hint, patches: undefined };
  },
  press: (editor) => ({
    move: (pointer) => pinHint(editor, pointer),
    release: (pointer) => writePatches(editor, pinHint(editor, pointer).patches!),
  }),
};
