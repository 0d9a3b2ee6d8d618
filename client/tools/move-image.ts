import { Move } from "lucide-preact";
import { straightened } from "../../shared/map/edits/shapes.ts";
import { editableSurface } from "./surface.ts";
import type { Tool } from "./tool.ts";

export const moveImageTool: Tool = {
  id: "move-image",
  title: "Move the image",
  icon: Move,
  keys: [],
  help: "Drag to move this layer's image. Shift: straight.",
  layer: "image",
  spans: true,
  options: [],
  hover: (editor) => (editableSurface(editor, "image"), { cursor: "move" }),
  press(editor, from) {
    const { map } = editor, { layer } = editableSurface(editor, "image"), step = map.beginStep();
    return {
      move(pointer) {
        editableSurface(editor, "image");
        const to = pointer.shift ? straightened(from, pointer) : pointer;
        const offsetX = layer.offsetX + Math.round(to.x - from.x);
        const offsetY = layer.offsetY + Math.round(to.y - from.y);
        map.records.layers.update(layer.id, { offsetX, offsetY });
        return { cursor: "move", label: `${offsetX}, ${offsetY}` };
      },
      release: step.commit,
      cancel: step.cancel,
    };
  },
};
