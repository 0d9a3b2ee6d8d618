import { Eye, EyeOff, Paintbrush, Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { ALL_BITS, ORIENTATION_BITS } from "../../../shared/map/cells/cell.ts";
import type { Settings } from "../../../shared/map/records/schemas.ts";
import { tileIdLimit } from "../../../shared/map/tile-geometry.ts";
import { IconButton } from "../../controls/button.tsx";
import { askName } from "../../controls/dialog.tsx";
import { ColourField, type FieldProps, FieldRow, TextField } from "../../controls/fields.tsx";
import { MenuButton } from "../../controls/menu.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { unusedName } from "../unused-name.ts";
import { usePart } from "../use-part.ts";
import { bitValue, hasBit, USER_BIT_NUMBERS, withBit } from "./bits.ts";
import { WordField } from "./word-fields.tsx";
import { WordInspector } from "./word-inspector.tsx";

type BitName = Settings["bitNames"][number];

const COLOURS = "#e5484d #f5a524 #3e9bff #4cc38a #b070f0 #f76fb4 #22c3d6 #c9d23c #ff7a45 #9aa0b4"
  .split(" ");

export function TileDataPanel({ editor }: { editor: Editor }): JSX.Element {
  const { map } = editor, { bitNames, mask } = usePart(editor, "settings");
  const layer = editor.activeLayer.value;
  const free = USER_BIT_NUMBERS.filter((bit) => !bitNames.some((named) => named.bit === bit));

  async function nameBit(bit: number): Promise<void> {
    const name = await askName(`What does bit ${bit} mean?`, unusedName("damage", bitNames), "Add");
    if (!name) return;
    const named = { bit, name, colour: COLOURS[USER_BIT_NUMBERS.indexOf(bit)] };
    map.updateSettings({ bitNames: [...map.settings.bitNames, named] });
    paintWith(editor, bit);
  }

  return (
    <>
      <Section
        title="User bits"
        actions={
          <IconButton
            icon={Plus}
            label="Name a bit"
            disabled={free.length === 0}
            onClick={() => nameBit(free[0])}
          />
        }
      >
        {bitNames.length === 0 && (
          <p class="muted">
            Each cell has ten spare bits for your game. Name one with +, such as “damage”, and paint
            it over the tiles.
          </p>
        )}
        {bitNames.toSorted((a, b) => a.bit - b.bit).map((named) => (
          <BitRow key={named.bit} editor={editor} named={named} />
        ))}
      </Section>
      <WordInspector editor={editor} />
      <Section title="Masks">
        <MaskField
          editor={editor}
          label="Map mask"
          value={mask}
          onCommit={(mask) => map.updateSettings({ mask })}
        />
        {layer?.kind === "tile" && (
          <MaskField
            key={layer.id}
            editor={editor}
            label="Layer mask"
            value={layer.mask}
            onCommit={(mask) => map.records.layers.update(layer.id, { mask })}
          />
        )}
        <p class="muted">
          Both are ANDed with a word when it is drawn. The stored word stays whole.
        </p>
      </Section>
    </>
  );
}

function paintWith({ toolbox }: Editor, bit: number): void {
  toolbox.brush.value = { kind: "bits", bits: bitValue(bit) };
}

function BitRow({ editor, named }: { editor: Editor; named: BitName }): JSX.Element {
  const { map, toolbox, display } = editor, { bit, name, colour } = named;
  const brush = toolbox.brush.value, shown = hasBit(display.shownBits.value, bit);
  const change = (changes: Partial<BitName> | null) =>
    map.updateSettings({
      bitNames: map.settings.bitNames.flatMap((other) =>
        other.bit !== bit ? other : changes ? { ...other, ...changes } : []
      ),
    });
  return (
    <div class="bit-row" role="group" aria-label={`Bit ${bit}`}>
      <ColourField bare label="Colour" value={colour} onCommit={(colour) => change({ colour })} />
      <TextField
        bare
        label="Name"
        prefix={String(bit)}
        value={name}
        onCommit={(name) => change({ name })}
      />
      <IconButton
        icon={Paintbrush}
        label="Paint this bit"
        pressed={brush?.kind === "bits" && hasBit(brush.bits, bit)}
        onClick={() => paintWith(editor, bit)}
      />
      <IconButton
        icon={shown ? Eye : EyeOff}
        label={shown ? "Hide on the map" : "Show on the map"}
        onClick={() => display.shownBits.value = withBit(display.shownBits.value, bit, !shown)}
      />
      <IconButton icon={X} label="Remove the name" onClick={() => change(null)} />
    </div>
  );
}

function MaskField({ editor, ...field }: FieldProps<number> & { editor: Editor }): JSX.Element {
  function tightest(): number {
    const highest = Math.max(1, ...editor.map.tilesets.map((set) => tileIdLimit(set) - 1));
    return (2 ** (32 - Math.clz32(highest)) - 1) | ORIENTATION_BITS;
  }
  return (
    <FieldRow label={field.label}>
      <WordField bare {...field} />
      <MenuButton
        label={`Presets for the ${field.label.toLowerCase()}`}
        entries={() => [
          { label: "Every bit", run: () => field.onCommit(ALL_BITS) },
          { label: "Only the bits that tiles need", run: () => field.onCommit(tightest()) },
        ]}
      />
    </FieldRow>
  );
}
