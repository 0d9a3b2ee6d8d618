import { X } from "lucide-preact";
import type { JSX } from "preact";
import { findById } from "../../../shared/map/records/record.ts";
import type { ObjectType } from "../../../shared/map/records/schemas.ts";
import { TileIcon } from "../../canvas/icons.tsx";
import { Button, IconButton } from "../../controls/button.tsx";
import { ColourField, FieldRow, Select, TextField } from "../../controls/fields.tsx";
import { PairField } from "../../controls/pair-field.tsx";
import type { Editor } from "../../editor.ts";
import { changeArt } from "../change-art.ts";
import { SHAPES } from "../objects/shapes.ts";
import { ArtFrame } from "./art-frame.tsx";

export function ObjectTypeInspector(
  { editor, type }: { editor: Editor; type: ObjectType },
): JSX.Element {
  const { tilesets } = editor.view.value, tileset = findById(tilesets, type.tileset);
  const update = (changes: Partial<ObjectType>) =>
    changeArt(editor, "objectTypes", type.id, changes);
  const shapes = new Set(
    ["point", "rectangle", "ellipse", ...tileset ? ["tile"] as const : [], type.shape] as const,
  );

  async function chooseIcon(): Promise<void> {
    const { pickTiles } = await import("../../later.ts");
    const picked = await pickTiles(editor, `Icon of ${type.name}`, tilesets);
    if (picked) update({ tileset: picked.tileset, data: picked.tiles[0] });
  }

  return (
    <ArtFrame
      title="Object type"
      editor={editor}
      kind="objectTypes"
      record={type}
    >
      <FieldRow label="Icon">
        <Button class="grow" tip="Choose the icon" onClick={chooseIcon}>
          {tileset && <TileIcon editor={editor} tileset={tileset} data={type.data} size={20} />}
          Choose a tile…
        </Button>
        {tileset && (
          <IconButton
            icon={X}
            label="Remove the icon"
            onClick={() =>
              update({
                tileset: 0,
                data: 0,
                shape: type.shape === "tile" ? "rectangle" : type.shape,
              })}
          />
        )}
      </FieldRow>
      <ColourField label="Colour" value={type.colour} onCommit={(colour) => update({ colour })} />
      <Select
        label="Shape"
        value={type.shape}
        options={[...shapes].map((shape) => ({ value: shape, label: SHAPES[shape].title }))}
        onCommit={(shape) => update({ shape })}
      />
      {type.shape !== "point" && (
        <PairField
          label="Size"
          kind="size"
          min={0}
          record={type}
          keys={["width", "height"]}
          onCommit={update}
        />
      )}
      <TextField
        label="Scene"
        placeholder="res://chest.tscn"
        value={type.scene}
        onCommit={(scene) => update({ scene })}
      />
    </ArtFrame>
  );
}
