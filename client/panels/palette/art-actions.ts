// The ways to add and change art, which the palette and the inspector both offer.
import { Pencil, Trash2 } from "lucide-preact";
import type { Id } from "../../../shared/map/id.ts";
import { askName } from "../../controls/dialog.tsx";
import type { MenuEntry } from "../../controls/menu.tsx";
import { pickFiles } from "../../controls/pick-files.ts";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { type ArtKind, canEditArt, isShared } from "../art.ts";

export async function addSheet(editor: Editor): Promise<void> {
  const files = await pickFiles({ accept: ".png", multiple: true });
  if (files.length === 0) return;
  const { openSheetDialog } = await import("../../later.ts");
  await openSheetDialog(editor, files);
}

export async function terrainFromTileset(editor: Editor, id: Id): Promise<void> {
  const { openTilesetDialog } = await import("../../later.ts");
  await openTilesetDialog(editor, id);
}

export async function editTerrain(editor: Editor, id: Id): Promise<void> {
  const { openTerrainDialog } = await import("../../later.ts");
  await openTerrainDialog(editor, id);
}

export function artMenu(
  editor: Editor,
  kind: ArtKind,
  { id, name }: { id: Id; name: string },
): MenuEntry[] {
  const disabled = !canEditArt(editor, kind, id);
  async function rename(): Promise<void> {
    const typed = await askName(`Rename "${name}"`, name, "Rename");
    if (typed) (await import("../../later.ts")).renameArt(editor, kind, id, typed);
  }
  function remove(): void {
    editor.map.records[kind].remove(id);
    toast(`Deleted "${name}". Undo brings it back.`);
  }
  return [
    { label: "Rename…", icon: Pencil, disabled, run: rename },
    {
      label: isShared(editor, kind, id) ? "Delete from the project" : "Delete",
      icon: Trash2,
      danger: true,
      disabled,
      run: remove,
    },
  ];
}
