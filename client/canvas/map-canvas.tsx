import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor.ts";
import { attachTools } from "../tools/input.ts";
import { MapView } from "./map-view.ts";

/** The map, filling its parent. It takes the pointer and the keys. */
export function MapCanvas({ editor }: { editor: Editor }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const view = new MapView(editor, canvas.current!);
    const detach = attachTools(editor, canvas.current!.parentElement!);
    return () => (detach(), view.dispose());
  }, [editor]);
  return (
    <div class="map-canvas" role="application" aria-label="Map" tabIndex={0}>
      <canvas ref={canvas} aria-hidden="true" data-drawing="" />
    </div>
  );
}
