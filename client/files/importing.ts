import { GroutError } from "../../shared/error.ts";
import { extensionOf, stemOf } from "../../shared/formats/paths.ts";
import { applySnapshot } from "../../shared/map/apply-snapshot.ts";
import { type Access, formatLink, type Link, serverOf } from "../../shared/sync/link.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import { LiveMap } from "../../shared/sync/live-map.ts";
import { withProgress } from "../controls/progress.tsx";
import { toast } from "../controls/toast.tsx";
import type { Editor } from "../editor.ts";
import type { ImportRequest } from "../worker/import-jobs.ts";
import { runJob } from "../worker/run-job.ts";
import type { ImportTarget, PickedFiles } from "./actions.ts";
import { projectOf } from "./exporting.ts";
import { openImportDialog } from "./import-dialog.tsx";
import { supplyImages } from "./supply-images.ts";

export async function startImport(target: ImportTarget, files: PickedFiles): Promise<void> {
  const { editor } = target;
  if ([...files.keys()].every((path) => extensionOf(path) === "png")) {
    return await addSheets(editor, [...files.values()]);
  }
  const place = placeFor(target), canReplace = editor?.map.readOnly === false;
  if (!place && !canReplace) {
    throw new GroutError("Making a map takes the server's key, or a link that edits a project.");
  }
  const preview = await withProgress(
    "Reading",
    (progress) => runJob("readFiles", { files }, progress),
  );
  const { failure, levels, notes, lacksFiles } = preview;
  if (failure && !failure.needsWidth && !lacksFiles) throw new GroutError(failure.message);

  const isPlain = place && levels.length === 1 && notes.length === 0 && !editor;
  const choice = isPlain
    ? { files, levels: [0], replaces: false }
    : await openImportDialog({ files, preview, canMake: !!place, canReplace });
  if (!choice) return;
  if (choice.replaces) return await replaceMap(editor!, { ...choice, level: choice.levels[0] });
  const [first] = files.keys(),
    projectName = first.includes("/") ? first.split("/")[0] : stemOf(first);
  const made = await withProgress(
    "Importing",
    (progress) => runJob("uploadFiles", { ...choice, place: place!, projectName }, progress),
  );
  location.assign(formatLink(linkTo(made, place!.server)));
}

/** Where this person may make maps: in the project at hand, or else with the server's key. */
function placeFor({ editor, project }: ImportTarget): Access | Link | undefined {
  const own = editor && !editor.map.readOnly ? projectOf(editor.map) : project;
  const secret = serverKey.value;
  return own ?? (secret ? { server: serverOf(location.href), secret } : undefined);
}

async function addSheets(editor: Editor | undefined, files: File[]): Promise<void> {
  if (!editor) throw new GroutError("That is an image. Open a map, and drop it there as a sheet.");
  editor.map.assertEditable();
  const others = await supplyImages(editor.map, files);
  if (others.length === 0) return;
  const { openSheetDialog } = await import("../dialogs/sheet/sheet-dialog.tsx");
  await openSheetDialog(editor, others);
}

async function replaceMap(
  { map }: Editor,
  request: ImportRequest & { level: number },
): Promise<void> {
  const read = await withProgress("Reading", (progress) => runJob("readOneMap", request, progress));
  for (const png of read.images.values()) await map.images.add(png);
  const live = map instanceof LiveMap ? map : undefined;
  live?.markVersion("Before importing");
  const snapshot = { ...read.snapshot, settings: { ...read.snapshot.settings, name: map.name } };
  applySnapshot(map, snapshot, (kind, id) => live?.isShared(kind, id) ?? false);
  toast(`Imported ${read.snapshot.settings.name}`, {
    action: { label: "Undo", run: () => map.undo() },
  });
}
