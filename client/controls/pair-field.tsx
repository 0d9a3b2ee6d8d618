import type { JSX } from "preact";
import { LIMITS } from "../../shared/limits.ts";
import { FieldRow, NumberField, type NumberFieldProps } from "./fields.tsx";

const AXES = {
  place: [["X", "x"], ["Y", "y"]],
  size: [["W", "width"], ["H", "height"]],
};

/** The values that a cell's size in pixels, and a map's in cells, may take. */
export const CELL_SIZE = {
  label: "Cell size",
  kind: "size",
  whole: true,
  min: 1,
  max: LIMITS.tileSide,
} as const;
export const MAP_SIZE = { ...CELL_SIZE, label: "Cells", max: LIMITS.mapSide } as const;

/** Two numbers of a record, side by side. A change names only its own field, so edits merge. */
export function PairField<Key extends string>(
  { label, kind, record, keys, onCommit, ...range }: {
    label: string;
    kind: keyof typeof AXES;
    record: Record<NoInfer<Key>, number>;
    keys: [Key, Key];
    onCommit(changes: Partial<Record<Key, number>>): unknown;
  } & Pick<NumberFieldProps, "min" | "max" | "whole" | "disabled">,
): JSX.Element {
  return (
    <FieldRow label={label}>
      {keys.map((key, at) => (
        <NumberField
          key={key}
          bare
          {...range}
          label={`${label} ${AXES[kind][at][1]}`}
          prefix={AXES[kind][at][0]}
          value={record[key]}
          onCommit={(value) => onCommit({ [key]: value } as Partial<Record<Key, number>>)}
        />
      ))}
    </FieldRow>
  );
}
