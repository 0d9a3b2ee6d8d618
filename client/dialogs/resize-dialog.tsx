import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Rect, union } from "../../shared/map/rect.ts";
import { contentBounds } from "../../shared/map/snapshot.ts";
import { Dialog, DialogActions, openDialog } from "../controls/dialog.tsx";
import { Checkbox } from "../controls/fields.tsx";
import { MAP_SIZE, PairField } from "../controls/pair-field.tsx";
import type { Editor } from "../editor.ts";

const ANCHORS = [
  "top left",
  "top",
  "top right",
  "left",
  "centre",
  "right",
  "bottom left",
  "bottom",
  "bottom right",
];
const FIRST_BOUNDS: Rect = { x: 0, y: 0, width: 64, height: 48 };

export function openResizeDialog(editor: Editor): Promise<void> {
  return openDialog((close) => <ResizeDialog editor={editor} close={close} />);
}

function ResizeDialog({ editor: { map }, close }: { editor: Editor; close(): void }): JSX.Element {
  const [old] = useState(() => map.settings.bounds ?? contentBounds(map.view) ?? FIRST_BOUNDS);
  const [size, setSize] = useState({ width: old.width, height: old.height });
  const [anchor, setAnchor] = useState(0);
  const [infinite, setInfinite] = useState(map.settings.bounds === null);
  const bounds = {
    x: old.x - Math.trunc((size.width - old.width) * (anchor % 3) / 2),
    y: old.y - Math.trunc((size.height - old.height) * Math.floor(anchor / 3) / 2),
    ...size,
  };
  const both = union(old, bounds);

  function resize(): void {
    map.updateSettings({ bounds: infinite ? null : bounds });
    close();
  }

  return (
    <Dialog
      title="Resize the map"
      size="small"
      onSubmit={resize}
      actions={<DialogActions label="Resize" />}
    >
      <PairField
        {...MAP_SIZE}
        disabled={infinite}
        record={size}
        keys={["width", "height"]}
        onCommit={(changes) => setSize((size) => ({ ...size, ...changes }))}
      />
      <div class="field top" role="group" aria-label="Side that stays">
        <span>Side that stays</span>
        <div class="row">
          <div class="anchors">
            {ANCHORS.map((name, at) => (
              <button
                key={name}
                type="button"
                aria-label={name}
                aria-pressed={at === anchor}
                disabled={infinite}
                onClick={() => setAnchor(at)}
              />
            ))}
          </div>
          <svg
            class="resize-preview"
            aria-hidden="true"
            viewBox={`${both.x} ${both.y} ${both.width} ${both.height}`}
          >
            <rect class="old" {...old} />
            {!infinite && <rect class="new" {...bounds} />}
          </svg>
        </div>
      </div>
      <Checkbox label="Infinite" value={infinite} onCommit={setInfinite} />
      <p class="muted">Cells left outside are kept, and come back if the map grows again.</p>
    </Dialog>
  );
}
