import { useSignalEffect } from "@preact/signals";
import { dequal } from "dequal/lite";
import { BookmarkPlus, ImagePlus, Plus, Settings2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { EMPTY, INDEX_BITS, terrainCell, tileCell } from "../../../shared/map/cells/cell.ts";
import { findById } from "../../../shared/map/records/record.ts";
import { BrushIcon, TerrainIcon } from "../../canvas/icons.tsx";
import { Button, IconButton } from "../../controls/button.tsx";
import { askName } from "../../controls/dialog.tsx";
import { MenuButton } from "../../controls/menu.tsx";
import { Empty, Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { fromSavedBrush, onlyCell, singleCellBrush, toSavedBrush } from "../../tools/brush.ts";
import { canEditArt } from "../art.ts";
import { inspect } from "../inspector/inspect.ts";
import { unusedName } from "../unused-name.ts";
import { usePart } from "../use-part.ts";
import { addSheet, artMenu, editTerrain, terrainFromTileset } from "./art-actions.ts";
import { Swatch, SWATCH_SIZE } from "./swatch.tsx";
import { paletteTileset, TileChooser } from "./tile-chooser.tsx";

export function PaintPanel({ editor }: { editor: Editor }): JSX.Element {
  return (
    <>
      <Terrains editor={editor} />
      <Tiles editor={editor} />
      <Brushes editor={editor} />
    </>
  );
}

function Terrains({ editor }: { editor: Editor }): JSX.Element {
  const { map, toolbox } = editor, terrains = usePart(editor, "terrains");
  const inHand = onlyCell(toolbox.brush.value)?.source;

  function addPlain(): void {
    const { id } = map.records.terrains.add({ name: unusedName("Terrain", terrains) });
    toolbox.brush.value = singleCellBrush(terrainCell(id));
  }

  return (
    <Section
      title="Terrains"
      folds
      actions={
        <MenuButton
          icon={Plus}
          label="Add a terrain"
          entries={() => [
            { label: "From a new sheet…", icon: ImagePlus, run: () => addSheet(editor) },
            ...map.tilesets.filter(({ image, expandedFrom }) => image?.hash && !expandedFrom).map((
              { id, name },
            ) => ({ label: `From "${name}"…`, run: () => terrainFromTileset(editor, id) })),
            { label: "A plain colour, with art to come", run: addPlain },
          ]}
        />
      }
    >
      {terrains.length === 0 && (
        <Empty>Terrains tile themselves. Drop a PNG sheet on the map to make one.</Empty>
      )}
      <div class="swatches">
        {terrains.map((terrain) => (
          <Swatch
            key={terrain.id}
            name={terrain.name}
            chosen={terrain.id === inHand}
            onChoose={() => toolbox.brush.value = singleCellBrush(terrainCell(terrain.id))}
            menu={() => [{
              label: "Edit tiles and rules…",
              icon: Settings2,
              disabled: !canEditArt(editor, "terrains", terrain.id),
              run: () => editTerrain(editor, terrain.id),
            }, ...artMenu(editor, "terrains", terrain)]}
          >
            <TerrainIcon editor={editor} terrain={terrain} size={SWATCH_SIZE} />
          </Swatch>
        ))}
      </div>
    </Section>
  );
}

function Tiles({ editor }: { editor: Editor }): JSX.Element {
  const { toolbox, panels } = editor, tilesets = usePart(editor, "tilesets");
  const tileset = paletteTileset(editor, tilesets);
  const brush = toolbox.brush.value;
  const selected = useMemo(
    () =>
      (brush?.kind === "cells" ? brush.cells : []).filter(({ source }) => source === tileset?.id)
        .map(({ data }) => data & INDEX_BITS),
    [brush, tileset?.id],
  );

  // A tile picked from the map brings up its tileset.
  useSignalEffect(() => {
    const source = onlyCell(toolbox.brush.value)?.source ?? 0;
    if (findById(editor.map.tilesets, source)) panels.tileset.value = source;
  });

  return (
    <Section
      title="Tiles"
      class="tiles"
      actions={
        <>
          <IconButton
            icon={BookmarkPlus}
            label="Save the brush in hand"
            disabled={brush?.kind !== "cells"}
            onClick={() => saveBrush(editor)}
          />
          <IconButton icon={Plus} label="Add a sheet" onClick={() => addSheet(editor)} />
        </>
      }
    >
      {tileset
        ? (
          <TileChooser
            {...{ editor, tilesets, tileset, selected }}
            onTileset={(id) => panels.tileset.value = id}
            onSelect={(ids, width) => {
              const cells = ids.map((id) => id < 0 ? EMPTY : tileCell(tileset.id, id));
              toolbox.brush.value = { kind: "cells", width, height: ids.length / width, cells };
            }}
          >
            <IconButton
              icon={Settings2}
              label="Tileset settings"
              onClick={() => inspect(editor, { kind: "tileset", id: tileset.id }, "reveal")}
            />
          </TileChooser>
        )
        : (
          <Empty>
            No tilesets yet.
            <Button icon={ImagePlus} onClick={() => addSheet(editor)}>Choose a PNG sheet</Button>
          </Empty>
        )}
    </Section>
  );
}

async function saveBrush({ map, toolbox }: Editor): Promise<void> {
  const brush = toolbox.brush.value, suggested = unusedName("Brush", map.view.brushes);
  if (brush?.kind !== "cells") return;
  const name = await askName("Save the brush for the team", suggested, "Save");
  if (name) map.records.brushes.add({ name, ...toSavedBrush(brush) });
}

function Brushes({ editor }: { editor: Editor }): JSX.Element | null {
  const { toolbox } = editor, saved = usePart(editor, "brushes"), inHand = toolbox.brush.value;
  const brushes = useMemo(() => saved.map(fromSavedBrush), [saved]);
  if (saved.length === 0) return null;
  return (
    <Section title="Brushes" folds>
      <div class="swatches">
        {saved.map((record, at) => (
          <Swatch
            key={record.id}
            name={record.name}
            chosen={dequal(brushes[at], inHand)}
            onChoose={() => toolbox.brush.value = brushes[at]}
            menu={() => artMenu(editor, "brushes", record)}
          >
            <BrushIcon editor={editor} brush={brushes[at]} size={SWATCH_SIZE} />
          </Swatch>
        ))}
      </div>
    </Section>
  );
}
