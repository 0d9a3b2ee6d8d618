import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { GroutError } from "../../../shared/error.ts";
import { sheetGrid } from "../../../shared/map/tile-geometry.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import type { Editor } from "../../editor.ts";
import { CuttingFields } from "./cutting-fields.tsx";
import { recut } from "./recut.ts";
import { cutSheet, type Cutting, cuttingOf } from "./sheet-draft.ts";
import { type SheetSource, sourceFromTileset } from "./sheet-source.ts";
import { SheetView } from "./sheet-view.tsx";

export async function openRecutDialog(editor: Editor, tileset: Tileset): Promise<void> {
  const source = await sourceFromTileset(editor.map, tileset);
  await openDialog((close) => <RecutDialog {...{ editor, source, close }} />);
}

function RecutDialog(
  { editor, source, close }: { editor: Editor; source: SheetSource; close(): void },
): JSX.Element {
  const tileset = source.tileset!;
  // Enter commits a field and submits at once, so this is a signal that both can read afresh.
  const cutting = useSignal(cuttingOf(tileset, tileset.image!.colourKey));
  const sheet = useSignal(tileset), { columns, rows } = sheetGrid(sheet.value);

  function change(changes: Partial<Cutting>): void {
    const wanted = { ...cutting.value, ...changes };
    sheet.value = cutSheet(source, wanted);
    cutting.value = wanted;
  }

  function apply(): void {
    const now = editor.map.records.tilesets.get(tileset.id);
    if (now?.image?.hash !== source.hash) {
      throw new GroutError(`A teammate has just replaced or deleted "${tileset.name}".`);
    }
    if (sheet.value !== tileset) recut(editor, now, sheet.value);
    close();
  }

  return (
    <Dialog
      title={`Cut ${tileset.name}`}
      class="recut-dialog"
      onSubmit={apply}
      actions={<DialogActions label="Apply" />}
    >
      <SheetView
        images={editor.map.images}
        tileset={sheet.value}
        width={520}
        height={300}
        marks={[]}
        onTile={() => {}}
      >
        {columns} × {rows} tiles. Placed tiles keep their column and row.
      </SheetView>
      <CuttingFields cutting={cutting.value} pixels={source.pixels} onCommit={change} />
    </Dialog>
  );
}
