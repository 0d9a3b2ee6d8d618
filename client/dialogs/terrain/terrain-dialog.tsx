// Everything about one terrain. Changes go straight to the map, so there is nothing to confirm.
import { Dices, Download, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { layoutOf } from "../../../shared/autotile/cases.ts";
import { findQuarterLayout, LAYOUTS } from "../../../shared/autotile/layouts.ts";
import { templateSheet } from "../../../shared/autotile/template.ts";
import { type Id, randomId } from "../../../shared/map/id.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Terrain } from "../../../shared/map/records/schemas.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { Button } from "../../controls/button.tsx";
import { Dialog, openDialog } from "../../controls/dialog.tsx";
import { Select, TextField } from "../../controls/fields.tsx";
import { Empty } from "../../controls/section.tsx";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { download } from "../../files/download.ts";
import { canEditArt } from "../../panels/art.ts";
import { Island } from "../sheet/island.tsx";
import { LayoutFields } from "../sheet/layout-fields.tsx";
import { CaseEditor } from "./case-editor.tsx";
import { RuleFields } from "./rule-fields.tsx";
import { chosenArt, setArt } from "./terrain-edits.ts";

export function openTerrainDialog(editor: Editor, terrainId: Id): Promise<void> {
  return openDialog((close) => <TerrainDialog editor={editor} id={terrainId} close={close} />);
}

/** Drawing takes time with its area, and nobody draws over a larger template. */
const LARGEST_TEMPLATE = 256;

/** At the terrain's tile size. A custom layout gets the first of its kind. */
async function downloadTemplate(view: Snapshot, terrain: Terrain): Promise<void> {
  const art = chosenArt(view, terrain), own = layoutOf(terrain);
  const layout = findQuarterLayout(art.layout) ??
    (own.frames.length > 0 ? own : LAYOUTS.find(({ kind }) => kind === own.kind)!);
  const size = art.sheet ?? view.settings;
  const scale = Math.min(1, LARGEST_TEMPLATE / Math.max(size.tileWidth, size.tileHeight));
  const sheet = await templateSheet(layout, {
    tileWidth: Math.ceil(size.tileWidth * scale),
    tileHeight: Math.ceil(size.tileHeight * scale),
    isIsometric: view.settings.orientation === "isometric" && "frames" in layout,
  });
  download(`${layout.id}-template.png`, await encodePng(sheet));
}

function TerrainDialog(
  { editor, id, close }: { editor: Editor; id: Id; close(): void },
): JSX.Element | null {
  const { map } = editor, view = editor.view.value, terrain = findById(view.terrains, id);
  useEffect(() => {
    if (!terrain) close();
  }, [terrain]);
  if (!terrain) return null;
  const art = chosenArt(view, terrain), tileset = findById(view.tilesets, terrain.tileset);
  const update = (changes: Partial<Terrain>) => map.records.terrains.update(id, changes);
  const disabled = !canEditArt(editor, "terrains", id);
  const sheets = view.tilesets.filter((sheet) => !sheet.expandedFrom || sheet === art.sheet);

  function remove(): void {
    map.records.terrains.remove(id);
    toast(`Deleted "${terrain!.name}". Undo brings it back.`);
  }

  return (
    <Dialog
      title={`Terrain: ${terrain.name}`}
      size="large"
      class="terrain-dialog"
      actions={
        <>
          <Button kind="quiet" icon={Trash2} disabled={disabled} onClick={remove}>Delete</Button>
          <span class="grow" />
          <Button icon={Download} onClick={() => downloadTemplate(view, terrain)}>
            Download template
          </Button>
          <Button icon={Dices} disabled={disabled} onClick={() => update({ seed: randomId() })}>
            Reroll variants
          </Button>
          <Button kind="primary" onClick={close}>Done</Button>
        </>
      }
    >
      <fieldset class="side-by-side" disabled={disabled}>
        <div class="stack">
          <Island
            {...{ map: view, terrain, images: map.images }}
            width={250}
            height={110}
            label={`A sample island of ${terrain.name}`}
          />
          <TextField label="Name" value={terrain.name} onCommit={(name) => update({ name })} />
          <Select
            label="Sheet"
            value={art.sheet?.id ?? 0}
            options={[
              { value: 0, label: "None: a plain colour" },
              ...sheets.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            onCommit={(id) => {
              const sheet = findById(sheets, id), layout = sheet ? art.layout : terrain.layout;
              setArt(map, terrain, { sheet, layout, block: {} });
            }}
          />
          {art.sheet && (
            <LayoutFields
              {...art}
              sheet={art.sheet}
              onCommit={(layout, block) => setArt(map, terrain, { ...art, layout, block })}
            />
          )}
          <RuleFields editor={editor} terrain={terrain} />
        </div>
        {tileset
          ? <CaseEditor editor={editor} terrain={terrain} tileset={tileset} />
          : <Empty>This terrain shows as its colour. Choose a sheet to give it tiles.</Empty>}
      </fieldset>
    </Dialog>
  );
}
