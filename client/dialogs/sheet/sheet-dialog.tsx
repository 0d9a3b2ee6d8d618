// Drop a sheet, confirm, paint.
import { useSignal } from "@preact/signals";
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { findLayout } from "../../../shared/autotile/layouts.ts";
import { GroutError } from "../../../shared/error.ts";
import type { Id } from "../../../shared/map/id.ts";
import type { Block } from "../../../shared/map/new-terrain.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import { Select, TextField } from "../../controls/fields.tsx";
import { withProgress } from "../../controls/progress.tsx";
import { attempt } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { unusedName } from "../../panels/unused-name.ts";
import { openTerrainDialog } from "../terrain/terrain-dialog.tsx";
import { type Additions, addSheet } from "./add-sheet.ts";
import { BlockPicker, spareBlocks } from "./block-picker.tsx";
import { CuttingFields } from "./cutting-fields.tsx";
import { Guesses } from "./guesses.tsx";
import { LayoutFields } from "./layout-fields.tsx";
import { cellsFor, type MapFit, waysToFit } from "./map-fit.ts";
import { ReplaceOffer } from "./replace-offer.tsx";
import { SheetDraft } from "./sheet-draft.ts";
import {
  groupFiles,
  type SheetSource,
  sourceFromFiles,
  sourceFromTileset,
} from "./sheet-source.ts";

/** Numbered files make one sheet. Other files are shown one after another. */
export async function openSheetDialog(editor: Editor, files: File[]): Promise<void> {
  editor.map.assertEditable();
  for (const group of groupFiles(files)) {
    await show(
      editor,
      await withProgress(`Reading ${group[0].name}`, () => sourceFromFiles(group)),
    );
  }
}

/** Makes terrains from a sheet that the map already holds. */
export async function openTilesetDialog(editor: Editor, tilesetId: Id): Promise<void> {
  const { map } = editor, tileset = map.records.tilesets.get(tilesetId);
  map.assertEditable();
  if (!tileset) throw new GroutError("That tileset has been deleted.");
  const sheet = map.records.tilesets.get(tileset.expandedFrom) ?? tileset;
  await show(editor, await sourceFromTileset(map, sheet));
}

async function show(editor: Editor, source: SheetSource): Promise<void> {
  const draft = new SheetDraft(source);
  attempt(() => draft.guess());
  const added = await openDialog<Id[]>((close) => <SheetDialog {...{ editor, draft, close }} />);
  draft.stop();
  const custom = editor.map.terrains.find(({ id, layout }) =>
    added?.includes(id) && findLayout(layout)?.frames.length === 0
  );
  // A custom terrain has no tiles until they are assigned.
  if (custom) await openTerrainDialog(editor, custom.id);
}

interface Props {
  editor: Editor;
  draft: SheetDraft;
  close(terrains?: Id[]): void;
}

function SheetDialog({ editor, draft, close }: Props): JSX.Element {
  const { settings, terrains: existing } = editor.view.value, { source } = draft;
  const sheet = draft.tileset.value, choice = draft.choice.value, kept = draft.kept.value;
  const typedName = useSignal(""), chosenFit = useSignal<MapFit | null>(null);
  const chosenFloor = useSignal<Id | null>(null), spare = spareBlocks(draft);
  const isCut = !(sheet instanceof GroutError), isGuessing = isCut && !draft.recognition.value;

  // Enter commits a field and submits at once, so these read the signals afresh.
  const name = () => unusedName(typedName.value || source.name, [...existing, ...draft.kept.value]);
  const terrains = () => [
    ...draft.kept.value,
    ...draft.choice.value ? [{ ...draft.choice.value, name: name() }] : [],
  ];
  const count = terrains().length;
  const cells = cellsFor(settings, draft.cutting.value, (choice ?? kept[0])?.isIsometric ?? false);
  const ways = isGuessing || !isCut ? [] : waysToFit(editor, cells, count > 0);
  const fit = ways.find((way) => way === chosenFit.value) ?? ways[0] ?? "leave";
  const size = `${cells.tileWidth} × ${cells.tileHeight}`;
  const shape = cells.orientation === settings.orientation ? "" : `${cells.orientation}, `;
  const fitLabels = {
    "change-map": `Make the map's cells ${shape}${size}`,
    "own-layer": `Paint on a layer of ${size} cells`,
    "leave": "Leave the map as it is",
  };

  const hasEdges = count === 1 && findLayout(choice?.layout ?? "")?.kind === "edge16";
  const isTall = cells.orientation === "isometric" &&
    draft.cutting.value.tileHeight > cells.tileHeight;
  const likelyFloor = isTall && fit !== "change-map" && existing.find(({ solid }) => !solid);
  const faces = hasEdges ? chosenFloor.value ?? (likelyFloor ? likelyFloor.id : 0) : 0;

  async function add(terrains: Additions["terrains"]): Promise<void> {
    close(await addSheet(editor, draft, { terrains, faces, cells, fit }));
  }

  function keep(blocks: Block[]): void {
    for (const block of blocks) {
      draft.kept.value = [...draft.kept.value, { ...choice!, block, name: name() }];
    }
    draft.choice.value = null;
    typedName.value = "";
  }

  return (
    <Dialog
      title={source.tileset ? `New terrain from ${source.name}` : `Add ${source.path}`}
      size="large"
      class="sheet-dialog"
      onSubmit={() => terrains().length > 0 && add(terrains())}
      actions={
        <>
          {!source.tileset && (
            <Button disabled={!isCut || isGuessing} onClick={() => add([])}>
              Add as plain tiles
            </Button>
          )}
          <span class="grow" />
          <DialogActions
            label={count > 1 ? `Add ${count} terrains` : "Add terrain"}
            disabled={count === 0}
          />
        </>
      }
    >
      <ReplaceOffer editor={editor} source={source} onReplaced={close} />
      <div class="side-by-side">
        <div class="stack">
          <BlockPicker
            draft={draft}
            sheet={isCut ? sheet : draft.uncut}
          />
          <CuttingFields
            cutting={draft.cutting.value}
            pixels={source.pixels}
            disabled={draft.isCutSettled}
            onCommit={(changes) => draft.recut(changes)}
          />
        </div>
        <div class="stack">
          <Guesses draft={draft} settings={settings} />
          {isCut && (
            <LayoutFields
              sheet={sheet}
              layout={choice?.layout ?? null}
              block={choice?.block ?? {}}
              onCommit={(layout, block) => draft.setLayout(layout, block)}
            />
          )}
          {choice && (
            <TextField
              label="Name"
              value={name()}
              onCommit={(text) => typedName.value = text.trim()}
            />
          )}
          {hasEdges && existing.length > 0 && (
            <Select
              label="Its sides"
              value={faces}
              options={[
                { value: 0, label: "Join each other" },
                ...existing.map(({ id, name }) => ({ value: id, label: `Face ${name}, as walls` })),
              ]}
              onCommit={(floor) => chosenFloor.value = floor}
            />
          )}
          {ways.length > 0 && (
            <Select
              label="To fit the map"
              value={fit}
              options={ways.map((value) => ({ value, label: fitLabels[value] }))}
              onCommit={(way) => chosenFit.value = way}
            />
          )}
          {choice && (
            <div class="row">
              <Button icon={Plus} onClick={() => keep([choice.block])}>
                Keep, and pick another
              </Button>
              {spare.length > 0 && (
                <Button onClick={() => keep([choice.block, ...spare])}>
                  Keep all {spare.length + 1} found
                </Button>
              )}
            </div>
          )}
          {kept.length > 0 && (
            <ul class="kept-terrains" aria-label="Kept terrains">
              {kept.map((terrain) => (
                <li key={terrain.name} class="badge">
                  {terrain.name}
                  <IconButton
                    icon={X}
                    label={`Leave out ${terrain.name}`}
                    onClick={() => draft.kept.value = kept.filter((other) => other !== terrain)}
                  />
                </li>
              ))}
            </ul>
          )}
        </div>
      </div>
    </Dialog>
  );
}
