import { type Signal, useComputed, useSignal } from "@preact/signals";
import { CircleDot } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CommandButton } from "../commands/command-button.tsx";
import { Button, IconButton } from "../controls/button.tsx";
import { type Choice, Segmented } from "../controls/fields.tsx";
import { shortcutText } from "../controls/shortcut.tsx";
import type { Editor } from "../editor.ts";
import { whyLocked, whyReadOnly } from "./surface.ts";
import type { ToolOption } from "./tool.ts";
import { MAX_BRUSH_SIZE } from "./toolbox.ts";
import { toolInHand } from "./tools.ts";

type Props = { editor: Editor };

function choice<Value>(label: string, of: Signal<Value>, ...pairs: [Value, string][]): JSX.Element {
  const options: Choice<Value>[] = pairs.map(([value, label]) => ({ value, label }));
  return (
    <Segmented
      bare
      {...{ label, options }}
      value={of.value}
      onCommit={(to) => of.value = to}
    />
  );
}

function range(
  label: string,
  value: number,
  max: number,
  unit: string,
  set: (to: number) => void,
): JSX.Element {
  return (
    <label class="tool-range">
      {label}
      <input
        type="range"
        aria-label={label}
        min={1}
        {...{ max, value }}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <span>{value}{unit}</span>
    </label>
  );
}

function buttons(editor: Editor, ...ids: string[]): JSX.Element {
  return <>{ids.map((id) => <CommandButton key={id} editor={editor} id={id} />)}</>;
}

const OPTIONS: Record<ToolOption, (editor: Editor) => JSX.Element> = {
  size: ({ toolbox: { size, round } }) => (
    <>
      {range("Size", size.value, MAX_BRUSH_SIZE, "", (to) => size.value = to)}
      <IconButton
        icon={CircleDot}
        label="Round tip"
        pressed={round.value}
        onClick={() => round.value = !round.value}
      />
    </>
  ),
  density: ({ toolbox: { density } }) =>
    range("Density", Math.round(density.value * 100), 100, "%", (to) => density.value = to / 100),
  filled: ({ toolbox }) => choice("Shape", toolbox.filled, [true, "Filled"], [false, "Outline"]),
  selectMode: ({ toolbox }) =>
    choice("Selecting", toolbox.selectMode, ["replace", "New"], ["add", "Add"], [
      "subtract",
      "Subtract",
    ]),
  allLayers: ({ toolbox }) =>
    choice("Layers to select", toolbox.allLayers, [false, "This layer"], [true, "All layers"]),
  snap: ({ toolbox }) => (
    <>
      <span class="muted">Snap</span>
      {choice("Snap to", toolbox.snap, [1, "Cell"], [2, "½"], [4, "¼"], [0, "Pixel"])}
    </>
  ),
  random: (editor) => buttons(editor, "random"),
  turn: (editor) => buttons(editor, "mirror", "flip", "rotate"),
  arrange: (editor) => buttons(editor, "duplicate", "bring-forward", "send-backward", "delete"),
};

function UndoButtons({ editor }: Props): JSX.Element {
  const changes = useSignal(0);
  useEffect(() => editor.map.history.changes.on(() => changes.value++), [editor]);
  return (
    <div class="tool-group">
      <CommandButton editor={editor} id="undo" version={changes.value} />
      <CommandButton editor={editor} id="redo" version={changes.value} />
    </div>
  );
}

/** Progress, or why the layer cannot be edited, or how to use the tool. */
function Status({ editor }: Props): JSX.Element {
  const writing = editor.toolbox.writing.value;
  const refusal = useComputed(() => {
    const layer = editor.view.value && editor.activeLayer.value;
    return whyReadOnly(editor) ?? (layer && whyLocked(editor, layer));
  }).value;
  if (writing) {
    return (
      <div class="tool-help row">
        <progress aria-label="Writing the edit" value={writing.done} />
        <Button onClick={writing.cancel}>Cancel</Button>
      </div>
    );
  }
  const text = refusal ?? toolInHand(editor).help.replace("Ctrl", shortcutText("$mod"));
  return <p class={`tool-help ${refusal ? "refusal" : ""}`} data-tip={text}>{text}</p>;
}

export function ToolOptions({ editor }: Props): JSX.Element {
  const options = whyReadOnly(editor) ? [] : toolInHand(editor).options;
  return (
    <div class="tool-options" role="toolbar" aria-label="Tool options">
      <UndoButtons editor={editor} />
      {options.map((option) => <div class="tool-group" key={option}>{OPTIONS[option](editor)}
      </div>)}
      <Status editor={editor} />
      <CommandButton editor={editor} id="command-palette" />
    </div>
  );
}
