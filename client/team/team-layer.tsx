import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../../shared/map/rect.ts";
import { Button } from "../controls/button.tsx";
import type { Editor } from "../editor.ts";
import { screenPoint } from "../tools/pointer-input.ts";
import { CommentPins } from "./comments/comment-pins.tsx";
import { Following } from "./presence/following.tsx";
import { type Picking, teamOf } from "./team-state.ts";

/** Ends one thing, the most passing first. Returns whether there was any. */
function stepBack(editor: Editor): boolean {
  const { picking, openThread, version, following } = teamOf(editor);
  if (picking.value) picking.value = null;
  else if (version.value) version.value.close();
  else if (openThread.value !== null) openThread.value = null;
  else if (following.value !== null) following.value = null;
  else return false;
  return true;
}

/** What lies over the map: comments, and bars that say what I am in the middle of. */
export function TeamLayer({ editor }: { editor: Editor }): JSX.Element {
  const { picking, version, following } = teamOf(editor);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || event.isComposing || editor.toolbox.gesture.peek()) return;
      const isForAnother = (event.target as Element).closest("dialog, .menu, input");
      if (!isForAnother && stepBack(editor)) event.preventDefault();
    };
    addEventListener("keydown", onKey, true);
    return () => {
      removeEventListener("keydown", onKey, true);
      version.peek()?.close();
    };
  }, [editor]);

  return (
    <div class="team-layer">
      {!version.value && <CommentPins editor={editor} />}
      {picking.value && <SpotPicker editor={editor} picking={picking.value} />}
      <div class="stage-bars">
        {version.value?.bar}
        {following.value !== null && <Following editor={editor} client={following.value} />}
        {picking.value && (
          <div class="stage-bar" role="status">
            {picking.value.prompt}
            <Button keys="Escape" onClick={() => picking.value = null}>Cancel</Button>
          </div>
        )}
      </div>
    </div>
  );
}

function SpotPicker({ editor, picking }: { editor: Editor; picking: Picking }): JSX.Element {
  const from = useRef<Point | null>(null);
  const placeOf = (event: MouseEvent) =>
    editor.camera.toPicture(screenPoint(event.currentTarget as HTMLElement, event));
  const drag = (event: MouseEvent) => from.current && picking.drag?.(from.current, placeOf(event));
  return (
    <div
      class="spot-picker"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        from.current = placeOf(event);
        drag(event);
      }}
      onPointerMove={drag}
      onPointerUp={(event) => {
        if (!from.current) return;
        teamOf(editor).picking.value = null;
        picking.pick?.(placeOf(event));
      }}
    />
  );
}
