// The sheet with its terrains' blocks outlined, where a click or a box picks one.
import type { JSX } from "preact";
import type { Block } from "../../../shared/map/new-terrain.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { contains } from "../../../shared/map/rect.ts";
import { sheetGrid } from "../../../shared/map/tile-geometry.ts";
import { Button } from "../../controls/button.tsx";
import { blockTiles } from "./layout-fields.tsx";
import type { SheetDraft } from "./sheet-draft.ts";
import { type Mark, SheetView } from "./sheet-view.tsx";

/** The other blocks of the chosen layout that were found, and are not yet spoken for. */
export function spareBlocks(draft: SheetDraft): Block[] {
  const choice = draft.choice.value,
    kept = draft.kept.value,
    taken = choice ? [choice, ...kept] : kept;
  const guess = draft.guesses.find((guess) =>
    guess.layout === taken[0]?.layout && draft.hasCutOf(guess)
  );
  return guess?.blocks.filter(({ column, row }) =>
    !taken.some(({ block }) => (block.column ?? 0) === column && (block.row ?? 0) === row)
  ) ?? [];
}

export function BlockPicker({ draft, sheet }: { draft: SheetDraft; sheet: Tileset }): JSX.Element {
  const choice = draft.choice.value, kept = draft.kept.value, model = choice ?? kept[0];
  const spare = spareBlocks(draft), { columns, rows } = sheetGrid(sheet);
  const mark = (kind: Mark["kind"], layout: string, block: Block) => (
    { kind, tiles: blockTiles(sheet, layout, block) }
  );
  function moveBlock(column: number, row: number): void {
    if (!model) return;
    const found = spare.find((block) =>
      contains(blockTiles(sheet, model.layout, block), column, row)
    );
    const isOnChoice = choice &&
      contains(blockTiles(sheet, model.layout, model.block), column, row);
    if (found || !isOnChoice) {
      draft.choice.value = { ...model, block: found ?? { ...model.block, column, row } };
    }
  }
  return (
    <SheetView
      images={draft.images}
      tileset={sheet}
      width={520}
      height={300}
      marks={[
        ...spare.map((block) => mark("found", model.layout, block)),
        ...kept.map(({ layout, block }) => mark("kept", layout, block)),
        ...choice ? [mark("chosen", choice.layout, choice.block)] : [],
      ]}
      box={choice ? null : draft.box.value}
      onTile={moveBlock}
      onBox={(box) => draft.lookIn(box)}
    >
      {columns} × {rows} tiles. {draft.box.value
        ? (
          <Button
            onClick={() => draft.lookIn(null)}
          >
            Guess from the whole sheet
          </Button>
        )
        : "Drag a box round one terrain to guess from that alone."}
    </SheetView>
  );
}
