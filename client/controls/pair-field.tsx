import type { JSX } from "preact";
import { FieldRow, NumberField, type NumberFieldProps } from "./fields.tsx";

const AXES = {
  place: [["X", "x"], ["Y", "y"]],
  size: [["W", "width"], ["H", "height"]],
};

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
