import { FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { GroutError } from "../../shared/error.ts";
import { FORMATS } from "../../shared/formats/format-list.ts";
import { stemOf } from "../../shared/formats/paths.ts";
import { Button } from "../controls/button.tsx";
import { Dialog, DialogActions, openDialog } from "../controls/dialog.tsx";
import { Segmented, Select } from "../controls/fields.tsx";
import type { Download } from "../worker/export-job.ts";
import { pickNamedFiles } from "./actions.ts";
import {
  type ExportChoice,
  exportNow,
  lastExport,
  type OpenMap,
  prepare,
  rememberExport,
  save,
  type Subject,
} from "./exporting.ts";
import { Failure, Notes } from "./notes.tsx";
import { useJob } from "./use-job.ts";

const LOADERS = [
  { value: "", label: "None" },
  { value: "grout.gml", label: "GameMaker (GML)" },
  { value: "grout.gd", label: "Godot (GDScript)" },
  { value: "grout.bb", label: "Blitz" },
  { value: "grout.h", label: "C" },
  { value: "grout.ts", label: "TypeScript" },
];
const SCOPES = [{ value: false, label: "This map" }, { value: true, label: "Whole project" }];

export async function openExportDialog(subject: Subject): Promise<void> {
  await openDialog((close) => <ExportDialog subject={subject} close={close} />);
}

/** Repeats a map's last export. The dialog opens only where there is something to ask. */
export async function exportAgain(subject: OpenMap): Promise<void> {
  const last = lastExport(subject.map);
  if (!last || needsFolder(last)) await openExportDialog(subject);
  else await exportNow(subject, last);
}

function needsFolder({ format, existing }: ExportChoice): boolean {
  return format === "yy" && !existing;
}

function ExportDialog({ subject, close }: { subject: Subject; close(): void }): JSX.Element {
  const map = "map" in subject ? subject.map : undefined;
  const [choice, setChoice] = useState((map && lastExport(map)) ?? { format: "grout", loader: "" });
  const change = (changes: Partial<ExportChoice>) => setChoice({ ...choice, ...changes });
  const isPreviewCurrent = useRef(false);
  const { result, failure } = useJob(async (signal) => {
    // Other maps, and a room on disk, change without telling.
    isPreviewCurrent.current = !!map && !choice.wholeProject && choice.format !== "yy";
    const outdate = () => isPreviewCurrent.current = false;
    const stops = [map?.cellChanges, map?.recordChanges, map?.images.arrivals]
      .map((changes) => changes?.on(outdate));
    signal.addEventListener("abort", () => stops.forEach((stop) => stop?.()));
    return needsFolder(choice) ? null : await prepare(subject, choice, { signal });
  }, [choice]);

  async function submit(): Promise<void> {
    if (!result) return;
    if (isPreviewCurrent.current) save(result);
    else await exportNow(subject, choice);
    if (map) rememberExport(map, choice);
    close();
  }

  return (
    <Dialog
      title={"project" in subject ? "Export project" : "Export"}
      class="export-dialog"
      onSubmit={submit}
      actions={<DialogActions label="Export" disabled={!result} />}
    >
      <div class="export-formats" role="radiogroup" aria-label="Format">
        {FORMATS.filter(({ writes }) => writes).map(({ title, extensions: [extension] }) => (
          <label key={extension}>
            <input
              type="radio"
              name="format"
              autofocus={choice.format === extension}
              checked={choice.format === extension}
              onChange={() =>
                change({ format: extension })}
            />
            <span class="grow">{title}</span>
            <span class="muted">.{extension}</span>
          </label>
        ))}
      </div>
      <div class="export-details stack">
        {"map" in subject && subject.itsProject && (
          <Segmented
            label="Export"
            value={choice.wholeProject ?? false}
            options={SCOPES}
            onCommit={(wholeProject) => change({ wholeProject })}
          />
        )}
        {choice.format === "grout" && (
          <Select
            label="Loader"
            value={choice.loader}
            options={LOADERS}
            onCommit={(loader) => change({ loader })}
          />
        )}
        {choice.format === "yy" && (
          <RoomChoice
            {...{ choice, change }}
            name={map?.name}
            isProject={"project" in subject || !!choice.wholeProject}
          />
        )}
        {failure && <Failure message={failure} />}
        {result && <Contents download={result} />}
        {result === undefined && !failure && <progress aria-label="Preparing the export" />}
      </div>
    </Dialog>
  );
}

interface RoomChoiceProps {
  choice: ExportChoice;
  change(changes: Partial<ExportChoice>): void;
  /** The map's name, which suggests a room. */
  name?: string;
  isProject: boolean;
}

function RoomChoice({ choice, change, name, isProject }: RoomChoiceProps): JSX.Element {
  const roomsIn = (paths: Iterable<string> = []) =>
    [...paths].filter((path) => /^rooms\/[^/]+\/[^/]+\.yy$/i.test(path)).sort();
  const rooms = roomsIn(choice.existing?.keys());

  async function pickFolder(): Promise<void> {
    const picked = await pickNamedFiles({ folder: true });
    if (picked.size === 0) return;
    const existing = new Map([...picked].map(([path, file]) => [path.replace(/^.*?\//, ""), file]));
    const found = roomsIn(existing.keys());
    if (found.length === 0) {
      throw new GroutError("That folder has no rooms. Choose the one that holds the .yyp file.");
    }
    const room = found.find((path) => path === choice.room) ??
      found.find((path) => stemOf(path) === name);
    change({ existing, room: room ?? found[0] });
  }

  return (
    <>
      <p class="muted">
        Grout patches a copy of your room and leaves the rest of it as it is. Put the download in
        place of the room's .yy file.
      </p>
      <Button icon={FolderOpen} onClick={pickFolder}>Choose the GameMaker project's folder…</Button>
      {rooms.length > 0 && !isProject && (
        <Select
          label="Room"
          value={choice.room}
          options={rooms.map((value) => ({ value, label: stemOf(value) }))}
          onCommit={(room) => change({ room })}
        />
      )}
    </>
  );
}

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Contents({ download: { name, files, notes } }: { download: Download }): JSX.Element {
  return (
    <>
      <Notes title="Before you export" notes={notes} />
      <p class="muted">{files.length > 1 ? `${name} will hold:` : "You will get:"}</p>
      <ul class="file-list" aria-label="Files" tabIndex={0}>
        {files.map(({ path, size }) => (
          <li key={path}>
            <span class="grow">{path}</span>
            <span class="muted">{sizeText(size)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
