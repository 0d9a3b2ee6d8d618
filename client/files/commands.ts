import { Download, FileUp, FolderOpen, Save, Upload } from "lucide-preact";
import type { Command } from "../commands/command.ts";
import type { Editor } from "../editor.ts";
import { projectLinkOf } from "../pages/places.ts";
import { pickAndImport } from "./actions.ts";

const exporting = () => import("../later.ts");
const subjectOf = (editor: Editor) => ({ map: editor.map, itsProject: projectLinkOf(editor) });

export const fileCommands: Command[] = [
  {
    id: "export",
    title: "Export…",
    group: "File",
    icon: Download,
    keys: ["$mod+Shift+e"],
    run: async (editor) => (await exporting()).openExportDialog(subjectOf(editor)),
  },
  {
    id: "export-again",
    title: "Export again",
    group: "File",
    icon: Save,
    keys: ["$mod+s", "F2"],
    run: async (editor) => (await exporting()).exportAgain(subjectOf(editor)),
  },
  {
    id: "open-file",
    title: "Open a file as a new map…",
    group: "File",
    icon: FileUp,
    keys: ["F1"],
    run: (editor) => pickAndImport({ editor }),
  },
  {
    id: "import",
    title: "Import…",
    group: "File",
    icon: Upload,
    run: (editor) => pickAndImport({ editor, asksWhere: true }),
  },
  {
    id: "import-folder",
    title: "Import a folder…",
    group: "File",
    icon: FolderOpen,
    run: (editor) => pickAndImport({ editor, asksWhere: true }, { folder: true }),
  },
];
