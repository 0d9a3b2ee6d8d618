import { ArrowDownToLine, ArrowUpToLine, CopyPlus, Crop } from "lucide-preact";
import { Region } from "../../shared/map/cells/region.ts";
import { PINNED, terrainCell } from "../../shared/map/cells/cell.ts";
import { scaleBetween, shiftClip } from "../../shared/map/edits/clip.ts";
import { cellStep, shifted } from "../../shared/map/edits/object-geometry.ts";
import { arranged, type Arrangement, copiesOf } from "../../shared/map/edits/objects.ts";
import { mapCells, scaleRegion } from "../../shared/map/edits/place-cells.ts";
import { assertWorkable, borderOf } from "../../shared/map/edits/shapes.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { Rect } from "../../shared/map/rect.ts";
import { contentBounds, toLayerCells } from "../../shared/map/snapshot.ts";
import type { Editor } from "../editor.ts";
import { pickArea } from "../tools/cells/picker.ts";
import {
  editableObjects,
  reachableObjects,
  selectedObjects,
  selectObjects,
} from "../tools/objects/selected.ts";
import { Paint } from "../tools/paint.ts";
import { hasSelection } from "../tools/selection/copy.ts";
import { dropClip, liftSelection, select } from "../tools/selection/selected.ts";
import { activeSurface } from "../tools/surface.ts";
import { writeObjects, writePatches } from "../tools/write.ts";
import type { Command } from "./command.ts";
import { isIdle } from "./edit-commands.ts";

function hasCells(editor: Editor): boolean {
  return isIdle(editor) && editor.toolbox.selection.value !== null;
}

/** The whole map, or on an infinite one the box round what is painted. */
function everyCell(editor: Editor): Region | null {
  const { layer, bounds } = activeSurface(editor), map = editor.map.view;
  const content = map.settings.bounds ? null : contentBounds(map);
  const box = map.settings.bounds ? bounds : content && toLayerCells(map, layer, content);
  if (box) assertWorkable(box);
  return box && Region.ofRect(box);
}

function selectAll(editor: Editor): void {
  const { layer } = activeSurface(editor);
  if (layer.kind !== "object") return select(editor, everyCell(editor));
  selectObjects(editor, reachableObjects(editor).filter((object) => object.layer === layer.id));
}

export function deselect(editor: Editor): void {
  select(editor, null);
  selectObjects(editor, []);
}

/** Objects go one cell on, and cells go beside the selection. */
function duplicate(editor: Editor): void {
  const { map } = editor, objects = editableObjects(editor);
  if (objects.length > 0) {
    const copies = copiesOf(objects, map.view.objects).map((copy) =>
      shifted(copy, cellStep(map.view))
    );
    writeObjects(editor, { after: copies });
    return selectObjects(editor, copies);
  }
  const clip = liftSelection(editor, true);
  const shift = activeSurface(editor).shiftBetween({ x: 0, y: 0 }, { x: clip.box.width, y: 0 });
  dropClip(
    editor,
    shiftClip({ ...clip, objects: copiesOf(clip.objects, map.view.objects) }, shift),
  );
}

function selectionBox({ toolbox }: Editor): Rect {
  return toolbox.selection.value!.bounds()!;
}

function fillSelection(editor: Editor): void {
  const paint = new Paint(editor, "paint");
  const cells = editor.toolbox.selection.value!;
  writePatches(editor, paint.over(cells, selectionBox(editor)));
}

function unpinSelection(editor: Editor): void {
  const patches = liftSelection(editor, true).layers.map(({ layer, planes }) => ({
    layer: layer.id,
    plane: "tiles" as const,
    patch: mapCells(planes.tiles, (cell) => cell.flags & PINNED ? terrainCell(cell.source) : cell),
  }));
  writePatches(editor, patches);
}

function arrangeCommand(
  id: string,
  title: string,
  how: Arrangement,
  key: string,
): Omit<Command, "group"> {
  return {
    id,
    title,
    keys: [key],
    edits: true,
    onMap: true,
    icon: how === "front" || how === "forward" ? ArrowUpToLine : ArrowDownToLine,
    enabled: (editor) => selectedObjects(editor).length > 0,
    run(editor): void {
      const { objects } = editor.map.view, ids = editableObjects(editor).map(({ id }) => id);
      const after = arranged(objects, new Set(ids), how);
      writeObjects(editor, { before: after.map(({ id }) => findById(objects, id)!), after });
    },
  };
}

const commands: Omit<Command, "group">[] = [
  { id: "select-all", title: "Select all", keys: ["$mod+a"], run: selectAll },
  {
    id: "deselect",
    title: "Deselect",
    keys: ["$mod+Shift+a"],
    enabled: hasSelection,
    run: deselect,
  },
  {
    id: "invert-selection",
    title: "Invert the selection",
    keys: ["$mod+i"],
    enabled: hasCells,
    run: (editor) =>
      select(editor, everyCell(editor)?.difference(editor.toolbox.selection.value!) ?? null),
  },
  {
    id: "select-border",
    title: "Select the cells round the selection",
    enabled: hasCells,
    run: (editor) =>
      select(editor, borderOf(editor.toolbox.selection.value!, activeSurface(editor).bounds)),
  },
  {
    id: "duplicate",
    title: "Duplicate",
    icon: CopyPlus,
    keys: ["$mod+d"],
    edits: true,
    enabled: (editor) => isIdle(editor) && hasSelection(editor),
    run: duplicate,
  },
  {
    id: "fill-selection",
    title: "Fill the selection with the brush",
    keys: ["Alt+Backspace"],
    edits: true,
    enabled: hasCells,
    run: fillSelection,
  },
  {
    ...{
      id: "selection-to-brush",
      title: "Paint with the selection",
      keys: ["$mod+b"],
      edits: true,
    },
    enabled: hasCells,
    run(editor): void {
      pickArea(
        editor,
        activeSurface(editor, "tile"),
        selectionBox(editor),
        editor.toolbox.selection.value!,
      );
      deselect(editor);
    },
  },
  {
    id: "unpin-selection",
    title: "Unpin the selected cells",
    edits: true,
    enabled: hasCells,
    run: unpinSelection,
  },
  {
    id: "crop-to-selection",
    title: "Crop the map to the selection",
    icon: Crop,
    edits: true,
    enabled: hasCells,
    run(editor): void {
      const { map } = editor, { layer } = activeSurface(editor);
      const scale = scaleBetween(map.view, layer, { ...layer, cellWidth: null, cellHeight: null });
      const bounds = scaleRegion(Region.ofRect(selectionBox(editor)), scale).bounds();
      if (bounds) map.updateSettings({ bounds });
      deselect(editor);
    },
  },
  arrangeCommand("bring-to-front", "Bring objects to the front", "front", "Shift+PageUp"),
  arrangeCommand("bring-forward", "Bring objects forward", "forward", "PageUp"),
  arrangeCommand("send-backward", "Send objects backward", "backward", "PageDown"),
  arrangeCommand("send-to-back", "Send objects to the back", "back", "Shift+PageDown"),
];

export const selectionCommands: Command[] = commands.map((command) => ({
  ...command,
  group: "Selection",
}));
