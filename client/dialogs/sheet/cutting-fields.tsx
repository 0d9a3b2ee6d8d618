import type { JSX } from "preact";
import { LIMITS } from "../../../shared/limits.ts";
import type { Pixels } from "../../../shared/picture/pixels.ts";
import { Checkbox, ColourField, FieldRow, NumberField } from "../../controls/fields.tsx";
import { PairField } from "../../controls/pair-field.tsx";
import type { Cutting } from "./sheet-draft.ts";

interface Props {
  cutting: Cutting;
  /** The sheet, whose corner suggests the colour key. */
  pixels: Pixels;
  disabled?: boolean;
  onCommit(changes: Partial<Cutting>): unknown;
}

export function CuttingFields(props: Props): JSX.Element {
  const { cutting, disabled, onCommit: recut } = props, { colourKey } = cutting;
  const pixels = { min: 0, max: LIMITS.tileSide, whole: true };
  const [red, green, blue] = props.pixels.data;
  const cornerColour = `#${(red << 16 | green << 8 | blue).toString(16).padStart(6, "0")}`;
  return (
    <fieldset class="cutting" disabled={disabled}>
      <PairField
        {...pixels}
        min={1}
        label="Tile"
        kind="size"
        record={cutting}
        keys={["tileWidth", "tileHeight"]}
        onCommit={recut}
      />
      <PairField
        {...pixels}
        label="Offset"
        kind="place"
        record={cutting}
        keys={["offsetX", "offsetY"]}
        onCommit={recut}
      />
      <NumberField
        {...pixels}
        label="Margin"
        value={cutting.margin}
        onCommit={(margin) => recut({ margin })}
      />
      <NumberField
        {...pixels}
        label="Spacing"
        value={cutting.spacing}
        onCommit={(spacing) => recut({ spacing })}
      />
      <FieldRow label="Colour key">
        <Checkbox
          label="Make one colour clear"
          value={colourKey !== null}
          onCommit={(on) => recut({ colourKey: on ? cornerColour : null })}
        />
        {colourKey !== null && (
          <ColourField
            bare
            label="Clear colour"
            value={colourKey}
            onCommit={(colourKey) => recut({ colourKey })}
          />
        )}
      </FieldRow>
    </fieldset>
  );
}
