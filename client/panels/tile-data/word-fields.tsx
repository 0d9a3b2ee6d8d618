import type { JSX } from "preact";
import type { Settings } from "../../../shared/map/records/schemas.ts";
import { Checkbox, type FieldProps, TextField } from "../../controls/fields.tsx";
import { hasBit, readWord, USER_BIT_NUMBERS, wordText } from "./bits.ts";

/** A 32-bit word, in hexadecimal. */
export function WordField(props: FieldProps<number>): JSX.Element {
  return (
    <TextField
      {...props}
      class="word"
      value={wordText(props.value)}
      onCommit={(text) => props.onCommit(readWord(text))}
    />
  );
}

/** A box for each user bit that has a name, or is set. */
export function DefaultBits(
  { names, bits, onCommit }: {
    names: Settings["bitNames"];
    bits: number;
    onCommit(bit: number, on: boolean): unknown;
  },
): JSX.Element {
  const nameOf = (bit: number) => names.find((named) => named.bit === bit)?.name;
  const shown = USER_BIT_NUMBERS.filter((bit) => nameOf(bit) !== undefined || hasBit(bits, bit));
  return (
    <div class="field top" role="group" aria-label="Default bits">
      <span>Default bits</span>
      <div>
        {shown.length === 0 && <p class="muted">Name some under Tile data.</p>}
        {shown.map((bit) => (
          <Checkbox
            key={bit}
            label={nameOf(bit) || `Bit ${bit}`}
            value={hasBit(bits, bit)}
            onCommit={(on) => onCommit(bit, on)}
          />
        ))}
      </div>
    </div>
  );
}
