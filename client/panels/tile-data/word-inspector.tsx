import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import {
  FLIP,
  INDEX_BITS,
  MIRROR,
  ORIENTATION_BITS,
  ROTATE,
} from "../../../shared/map/cells/cell.ts";

import type { Point } from "../../../shared/map/rect.ts";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { assertEditable } from "../../tools/surface.ts";
import { BIT_NUMBERS, bitValue, hasBit, wordText } from "./bits.ts";
import { WordField } from "./word-fields.tsx";

const TURNS = new Map([[MIRROR, "mirror"], [FLIP, "flip"], [ROTATE, "rotate"]]);

/** The word of the cell under the pointer. It stays when the pointer leaves, so it can be edited. */
export function WordInspector({ editor }: { editor: Editor }): JSX.Element {
  const { map, toolbox } = editor, { settings } = editor.view.value;
  const last = useSignal<Point | null>(null), [, refresh] = useState({});
  useSignalEffect(() => void (last.value = toolbox.pointedCell.value ?? last.peek()));
  useEffect(() => map.cellChanges.on(() => refresh({})), []);

  const cell = last.value, layer = map.layer(editor.activeLayer.value?.id ?? 0);
  if (!cell || layer?.kind !== "tile") {
    return (
      <Section title="Word">
        <p class="muted">Point at a cell of a tile layer to see its 32 bits.</p>
      </Section>
    );
  }
  const word = layer.wordAt(cell.x, cell.y);
  const drawn = (word & settings.mask & layer.record.mask) >>> 0;
  const named = (bit: number) => settings.bitNames.find((named) => named.bit === bit);
  const flags = BIT_NUMBERS.filter((bit) => hasBit(word & ~INDEX_BITS, bit))
    .map((bit) => TURNS.get(bitValue(bit)) ?? named(bit)?.name ?? `bit ${bit}`);
  const part = (bit: number) =>
    hasBit(INDEX_BITS, bit) ? "index" : hasBit(ORIENTATION_BITS, bit) ? "turn" : "user";

  const setWord = (word: number) => {
    assertEditable(editor, layer.record);
    layer.setWord(cell.x, cell.y, word);
  };

  return (
    <Section title="Word" actions={<span class="muted">{cell.x}, {cell.y}</span>}>
      <div class="word-bits" role="img" aria-label={word.toString(2).padStart(32, "0")}>
        {BIT_NUMBERS.toReversed().map((bit) => (
          <i
            key={bit}
            class={`${part(bit)} ${hasBit(word, bit) ? "on" : ""}`}
            style={{ color: named(bit)?.colour }}
            data-tip={`Bit ${bit}: ${named(bit)?.name ?? TURNS.get(bitValue(bit)) ?? part(bit)}`}
          />
        ))}
      </div>
      <WordField label="Stored" value={word} onCommit={setWord} />
      <dl class="facts">
        <dt>Drawn as</dt>
        <dd class="word">{wordText(drawn)}</dd>
        <dt>Tile</dt>
        <dd>{layer.tileAt(cell.x, cell.y) ? drawn & INDEX_BITS : "none"}</dd>
        <dt>Bits on</dt>
        <dd>{flags.join(", ") || "none"}</dd>
      </dl>
    </Section>
  );
}
