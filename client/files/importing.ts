import { GroutError } from "../../shared/error.ts";
import { extensionOf, stemOf } from "../../shared/formats/paths.ts";
import { fitToJoin } from "../../shared/formats/share-records.ts";
import { withPlaceFor } from "../../shared/formats/upload.ts";
import type { Access, Link } from "../../shared/sync/link.ts";
import { LiveMap } from "../../shared/sync/live-map.ts";
import { withProgress } from "../controls/progress.tsx";
import { toast } from "../controls/toast.tsx";
import { openSheetDialog } from "../dialogs/sheet/sheet-dialog.tsx";
import type { Editor } from "../editor.ts";
import { openMade, placeForNewMaps, projectLinkOf, serverKey } from "../pages/places.ts";
import { wholeRestoration } from "../team/history/restore.ts";
import { stepThroughHistory, writePatches } from "../tools/write.ts";
import type { ImportRequest } from "../worker/import-jobs.ts";
import { runJob } from "../worker/run-job.ts";
import type { ImportTarget, PickedFiles } from "./actions.ts";
import { openImportDialog } from "./import-dialog.tsx";
import { supplyImages, supplyTilesets } from "./supply-missing.ts";

const TILESET_PARTS = ["tsx", "tsj", "json", "png"];

export async function startImport(target: ImportTarget, files: PickedFiles): Promise<void> {
  const { editor, asksWhere } = target;
  if ([...files.keys()].every((path) => extensionOf(path) === "png")) {
    return await addSheets(editor, [...files.values()]);
  }
  const kinds = [...files.keys()].map(extensionOf),
    hasMap = kinds.some((kind) => !TILESET_PARTS.includes(kind));
  if (editor && !hasMap && await supplyTilesets(editor.map, [...files.values()])) return;
  const place = placeFor(target), canReplace = editor?.map.readOnly === false;
  const preview = await withProgress(
    "Reading",
    (progress) => runJob("readFiles", { files }, progress),
  );
  const { failure, levels, notes, lacksFiles } = preview;
  if (failure && !failure.needsWidth && !lacksFiles) throw new GroutError(failure.message);

  const isPlain = place && levels.length === 1 && notes.length === 0 && !asksWhere;
  const choice = isPlain
    ? { files, levels: [0], replaces: false }
    : await openImportDialog({ files, preview, canMake: !!place, canReplace });
  if (!choice) return;
  if (choice.replaces) return await replaceMap(editor!, { ...choice, level: choice.levels[0] });
  const [first] = files.keys(),
    projectName = first.includes("/") ? first.split("/")[0] : stemOf(first);
  // Cancelling ends the worker, so the page makes the project and takes a half-filled one away.
  const upload = (place: Access | Link) =>
    withProgress("Importing", (progress) => runJob("uploadFiles", { ...choice, place }, progress));
  const made = await withPlaceFor(place!, choice.levels.length, projectName, upload);
  openMade(made, place!);
}

/** Undefined for someone who can only edit the open map, and so only replace that. */
function placeFor({ editor, project }: ImportTarget): Access | Link | undefined {
  const onlyEditsMap = editor?.map.readOnly === false && !projectLinkOf(editor) && !serverKey.value;
  return project ?? (onlyEditsMap ? undefined : placeForNewMaps(editor));
}

async function addSheets(editor: Editor | undefined, files: File[]): Promise<void> {
  if (!editor) throw new GroutError("That is an image. Open a map, and drop it there as a sheet.");
  editor.map.assertEditable();
  const others = await supplyImages(editor.map, files);
  if (others.length === 0) return;
  await openSheetDialog(editor, others);
}

async function replaceMap(
  editor: Editor,
  request: ImportRequest & { level: number },
): Promise<void> {
  const { map } = editor;
  const read = await withProgress("Reading", (progress) => runJob("readOneMap", request, progress));
  for (const png of read.images.values()) await map.images.add(png);
  const live = map instanceof LiveMap ? map : undefined;
  live?.markVersion("Before importing");
  const settings = { ...read.snapshot.settings, name: map.name };
  const snapshot = { ...fitToJoin(read.snapshot, map.view), settings };
  const { patches, records } = wholeRestoration(
    map,
    snapshot,
    (kind, id) => live?.isShared(kind, id) ?? false,
  );
  const action = { label: "Undo", run: () => stepThroughHistory(editor, "undo") };
  const onDone = () => toast(`Imported ${read.snapshot.settings.name}`, { action });
  writePatches(editor, patches, { records, onDone });
}
