import {
  Copy,
  Crop,
  Link,
  PanelLeft,
  PanelRight,
  Pencil,
  Scaling,
  Share2,
  SunMoon,
  UserRound,
} from "lucide-preact";
import type { Command } from "../commands/command.ts";
import { askName } from "../controls/dialog.tsx";
import type { Editor } from "../editor.ts";
import { theme } from "../preferences.ts";
import { ACTIVE_LAYER_COMMANDS, ADD_LAYER_COMMANDS } from "./layers/layer-commands.ts";

const group = "Map";
const isLive = ({ live }: Editor) => live !== null;

async function rename({ map }: Editor): Promise<void> {
  const name = await askName("Rename the map", map.name, "Rename");
  if (name) map.updateSettings({ name });
}

export const mapCommands: Command[] = [
  { id: "rename-map", title: "Rename the map…", group, icon: Pencil, edits: true, run: rename },
  {
    id: "duplicate-map",
    title: "Duplicate the map…",
    group,
    icon: Copy,
    edits: true,
    enabled: isLive,
    run: async (editor) => (await import("../later.ts")).duplicateMap(editor),
  },
  {
    id: "resize-map",
    title: "Resize the map…",
    group,
    icon: Scaling,
    edits: true,
    run: async (editor) => (await import("../later.ts")).openResizeDialog(editor),
  },
  {
    id: "crop-to-content",
    title: "Crop to content",
    group,
    icon: Crop,
    edits: true,
    run: async ({ map }) => (await import("../later.ts")).cropToContent(map),
  },
  {
    id: "share",
    title: "Share…",
    group,
    icon: Share2,
    enabled: isLive,
    run: async (editor) => (await import("../later.ts")).shareMap(editor),
  },
  {
    id: "copy-place",
    title: "Copy a view link to this place",
    group,
    icon: Link,
    enabled: isLive,
    run: async (editor) => (await import("../later.ts")).copyPlace(editor),
  },
  ...ADD_LAYER_COMMANDS,
  ...ACTIVE_LAYER_COMMANDS,
  {
    id: "left-panel",
    title: "Layers and palette",
    group: "View",
    icon: PanelLeft,
    edits: true,
    run: ({ panels }) => panels.paletteOpen.value = !panels.paletteOpen.value,
  },
  {
    id: "side-panel",
    title: "Side panel",
    group: "View",
    icon: PanelRight,
    run: ({ panels }) => panels.sideOpen.value = !panels.sideOpen.value,
  },
  {
    id: "switch-theme",
    title: "Switch between light and dark",
    group: "View",
    icon: SunMoon,
    run() {
      const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
      const isDark = theme.value === "system" ? systemIsDark : theme.value === "dark";
      theme.value = isDark ? "light" : "dark";
    },
  },
  {
    id: "edit-me",
    title: "My name and colour…",
    group: "View",
    icon: UserRound,
    run: async () => (await import("../later.ts")).openMeDialog(),
  },
];
