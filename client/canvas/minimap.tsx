import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor.ts";
import { MinimapView } from "./minimap-view.ts";

/** Click or drag on it to move the view. */
export function Minimap({ editor }: { editor: Editor }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null), view = useRef<MinimapView>(null);
  useLayoutEffect(() => {
    const own = view.current = new MinimapView(editor, canvas.current!);
    return () => own.dispose();
  }, [editor]);

  const move = ({ offsetX: x, offsetY: y, pointerId }: PointerEvent) => {
    if (!canvas.current!.hasPointerCapture(pointerId)) return;
    editor.camera.centreOn(view.current!.toPicture({ x, y }));
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    canvas.current!.setPointerCapture(event.pointerId);
    move(event);
  };
  return (
    <div class="minimap" role="img" aria-label="Minimap">
      <canvas ref={canvas} onPointerDown={press} onPointerMove={move} data-drawing="" />
    </div>
  );
}
