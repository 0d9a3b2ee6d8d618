import { Download, FolderOpen, Save, Upload } from "lucide-preact";
import type { Command } from "../commands/command.ts";
import { pickAndImport } from "./actions.ts";

const exporting = () => import("./export-dialog.tsx");

export const fileCommands: Command[] = [
  {
    id: "export",
    title: "Export…",
    group: "File",
    icon: Download,
    keys: ["$mod+Shift+e"],
    run: async ({ map }) => (await exporting()).openExportDialog({ map }),
  },
  {
    id: "export-again",
    title: "Export again",
    group: "File",
    icon: Save,
    keys: ["$mod+s", "F2"],
    run: async ({ map }) => (await exporting()).exportAgain(map),
  },
  {
    id: "import",
    title: "Import a map…",
    group: "File",
    icon: Upload,
    keys: ["F1"],
    run: (editor) => pickAndImport({ editor }),
  },
  {
    id: "import-folder",
    title: "Import a folder…",
    group: "File",
    icon: FolderOpen,
    run: (editor) => pickAndImport({ editor }, { folder: true }),
  },
];
