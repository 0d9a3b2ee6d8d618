import type { Signal } from "@preact/signals";
import { Clapperboard, Contrast, Grid3x3, Maximize, Tag, ZoomIn, ZoomOut } from "lucide-preact";
import type { Command } from "../commands/command.ts";
import type { Display } from "./display.ts";
import { mapBox } from "./map-box.ts";

const group = "View";

function toggle(setting: (display: Display) => Signal<boolean>): Pick<Command, "active" | "run"> {
  return {
    active: ({ display }) => setting(display).value,
    run: ({ display }) => setting(display).value = !setting(display).peek(),
  };
}

export const viewCommands: Command[] = [
  {
    id: "zoom-in",
    title: "Zoom in",
    group,
    icon: ZoomIn,
    keys: ["$mod+=", "$mod+[Shift]++"],
    run: ({ camera }) => camera.zoomStep(1),
  },
  {
    id: "zoom-out",
    title: "Zoom out",
    group,
    icon: ZoomOut,
    keys: ["$mod+-"],
    run: ({ camera }) => camera.zoomStep(-1),
  },
  {
    id: "zoom-actual",
    title: "Zoom to 100%",
    group,
    keys: ["$mod+0"],
    run: ({ camera }) => camera.zoomTo(1),
  },
  {
    id: "zoom-fit",
    title: "Fit the map",
    group,
    icon: Maximize,
    keys: ["Home"],
    run: ({ camera, display, view }) =>
      camera.fit(mapBox(display.substitute.peek() ?? view.peek())),
  },
  { id: "grid", title: "Grid", group, icon: Grid3x3, keys: ["g"], ...toggle(({ grid }) => grid) },
  {
    id: "dim-others",
    title: "Dim other layers",
    group,
    icon: Contrast,
    keys: ["h"],
    ...toggle(({ dimOthers }) => dimOthers),
  },
  {
    id: "object-names",
    title: "Object names",
    group,
    icon: Tag,
    ...toggle(({ objectNames }) => objectNames),
  },
  {
    id: "animation",
    title: "Animate tiles",
    group,
    icon: Clapperboard,
    ...toggle(({ animation }) => animation),
  },
];
