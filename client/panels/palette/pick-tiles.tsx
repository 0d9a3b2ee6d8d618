import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { GroutError } from "../../../shared/error.ts";
import type { Id } from "../../../shared/map/id.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import type { Editor } from "../../editor.ts";
import { paletteTileset, TileChooser } from "./tile-chooser.tsx";

interface Picked {
  tileset: Id;
  tiles: number[];
}

/** Asks for one or more tiles of one of these tilesets. */
export function pickTiles(
  editor: Editor,
  title: string,
  tilesets: readonly Tileset[],
): Promise<Picked | undefined> {
  if (tilesets.length === 0) {
    throw new GroutError("This map has no tileset yet. Add a sheet first.");
  }
  return openDialog<Picked>((close) => <PickTiles {...{ editor, title, tilesets, close }} />);
}

function PickTiles(
  { editor, title, tilesets, close }: {
    editor: Editor;
    title: string;
    tilesets: readonly Tileset[];
    close(picked: Picked): void;
  },
): JSX.Element {
  const [picked, setPicked] = useState<Picked>({
    tileset: paletteTileset(editor, tilesets)!.id,
    tiles: [],
  });
  const tileset = findById(tilesets, picked.tileset) ?? tilesets[0];
  return (
    <Dialog
      title={title}
      class="pick-tiles"
      onSubmit={() => close(picked)}
      actions={<DialogActions label="Choose" disabled={picked.tiles.length === 0} />}
    >
      <TileChooser
        {...{ editor, tilesets, tileset }}
        selected={picked.tiles}
        onTileset={(tileset) => setPicked({ tileset, tiles: [] })}
        onSelect={(ids) => setPicked({ tileset: tileset.id, tiles: ids.filter((id) => id >= 0) })}
      />
    </Dialog>
  );
}
