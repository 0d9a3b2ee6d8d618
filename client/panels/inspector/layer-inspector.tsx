import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import { cellSize } from "../../../shared/map/snapshot.ts";
import { Button } from "../../controls/button.tsx";
import { Checkbox, FieldRow, Slider, TextField } from "../../controls/fields.tsx";
import { CELL_SIZE, PairField } from "../../controls/pair-field.tsx";
import { pickFiles } from "../../controls/pick-files.ts";
import { withProgress } from "../../controls/progress.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { PropertiesSection } from "../properties/properties-section.tsx";

const TITLES = { tile: "Tile layer", object: "Object layer", image: "Image layer", group: "Group" };

export function LayerInspector({ editor, layer }: { editor: Editor; layer: Layer }): JSX.Element {
  const { map } = editor, handle = map.layer(layer.id)!;
  const update = (changes: Partial<Layer>) => handle.update(changes);
  const cell = cellSize(map.view, layer), percent = Math.round(layer.opacity * 100);

  async function chooseImage(): Promise<void> {
    const [file] = await pickFiles({ accept: ".png" });
    if (!file) return;
    await withProgress(`Adding ${file.name}`, async ({ signal }) => {
      const { decodePng } = await import("../../later.ts");
      const png = new Uint8Array(await file.arrayBuffer());
      const { width, height } = await decodePng(png), hash = await map.images.add(png);
      signal.throwIfAborted();
      handle.update({ image: { hash, width, height, path: file.name } });
    });
  }

  // A size equal to the map's goes back to following it.
  const own = (size: number, usual: number) => size === usual ? null : size;

  return (
    <>
      <Section title={TITLES[layer.kind]}>
        <TextField label="Name" value={layer.name} onCommit={(name) => update({ name })} />
        <FieldRow label="Opacity">
          <Slider
            bare
            label="Opacity"
            min={0}
            max={100}
            value={percent}
            beginStep={() => map.beginStep()}
            onCommit={(percent) => update({ opacity: percent / 100 })}
          />
          <span class="percent">{percent}%</span>
        </FieldRow>
        <PairField
          label="Offset"
          kind="place"
          record={layer}
          keys={["offsetX", "offsetY"]}
          onCommit={update}
        />
        {layer.kind === "tile" && (
          <PairField
            {...CELL_SIZE}
            record={cell}
            keys={["width", "height"]}
            onCommit={({ width, height }) =>
              update(
                width
                  ? { cellWidth: own(width, map.settings.tileWidth) }
                  : { cellHeight: own(height!, map.settings.tileHeight) },
              )}
          />
        )}
        {layer.kind === "image" && (
          <FieldRow label="Image">
            <Button class="grow" icon={ImagePlus} onClick={chooseImage}>
              <span class="clipped">{layer.image?.path || "Choose a PNG…"}</span>
            </Button>
          </FieldRow>
        )}
        <Checkbox
          label="Visible for everyone and in exports"
          value={layer.visible}
          onCommit={(visible) => update({ visible })}
        />
        <Checkbox label="Locked" value={layer.locked} onCommit={(locked) => update({ locked })} />
      </Section>
      <PropertiesSection
        editor={editor}
        properties={layer.properties}
        onChange={(change) => update({ properties: change(handle.record.properties) })}
      />
    </>
  );
}
