import { MapPin } from "lucide-preact";
import { editableSurface } from "../surface.ts";
import type { Tool } from "../tool.ts";
import { draftObject, placingTool } from "./new-object.ts";
import { snapStep, snapTo } from "./snap.ts";

export const pointTool: Tool = {
  id: "point-object",
  title: "Point object",
  icon: MapPin,
  keys: ["i"],
  help: "Click to add a point. Ctrl: no snapping.",
  options: ["snap"],
  ...placingTool((editor, pointer) => {
    const surface = editableSurface(editor, "object"), step = snapStep(editor, surface, pointer);
    const place = snapTo(step, surface.toObjectPixels(pointer), true);
    return draftObject(editor, { shape: "point", ...place });
  }),
};
