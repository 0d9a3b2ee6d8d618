import { ChevronDown, ChevronRight, Eye, EyeOff, Lock, LockOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import { IconButton } from "../../controls/button.tsx";
import { TextField } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";
import { toggle } from "../panel-state.ts";
import { LAYER_ICONS } from "./layer-commands.ts";

interface Props {
  editor: Editor;
  layer: Layer;
  renaming: boolean;
  setRenaming(on: boolean): void;
}

/** What one row of the layer list holds. */
export function LayerRow({ editor, layer, renaming, setRenaming }: Props): JSX.Element {
  const { map, display, panels } = editor, { id, name, locked, visible } = layer;
  const Icon = LAYER_ICONS[layer.kind];
  const hidden = display.hiddenLayers.value.has(id), closed = panels.closedGroups.value.has(id);
  const editing = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const input = editing.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, [renaming]);

  return (
    <>
      {layer.kind === "group"
        ? (
          <IconButton
            icon={closed ? ChevronRight : ChevronDown}
            label={closed ? "Open group" : "Close group"}
            class="disclosure"
            onClick={() => toggle(panels.closedGroups, id)}
          />
        )
        : <Icon />}
      {renaming
        ? (
          <span
            class="grow"
            ref={editing}
            onFocusOut={() => setRenaming(false)}
            onKeyDownCapture={({ key, currentTarget, isComposing }) => {
              const row = currentTarget.parentElement!;
              if (!isComposing && ["Enter", "Escape"].includes(key)) setTimeout(() => row.focus());
            }}
          >
            <TextField
              bare
              label="Layer name"
              value={name}
              onCommit={(name) => map.records.layers.update(id, { name })}
            />
          </span>
        )
        : (
          <span
            class={`grow clipped ${hidden || !visible ? "muted" : ""}`}
            onDblClick={() => setRenaming(!map.readOnly)}
          >
            {name}
          </span>
        )}
      {!visible && <span class="badge" data-tip="Hidden for everyone, and in exports">hidden</span>}
      {!map.readOnly && (
        <IconButton
          icon={locked ? Lock : LockOpen}
          label={locked ? "Unlock" : "Lock"}
          class={locked ? "" : "on-hover"}
          onClick={() => map.records.layers.update(id, { locked: !locked })}
        />
      )}
      {visible
        ? (
          <IconButton
            icon={hidden ? EyeOff : Eye}
            label={hidden ? "Show for me" : "Hide for me"}
            onClick={() => toggle(display.hiddenLayers, id)}
          />
        )
        : (
          <IconButton
            icon={EyeOff}
            label="Show for everyone"
            disabled={map.readOnly}
            onClick={() => map.records.layers.update(id, { visible: true })}
          />
        )}
    </>
  );
}
