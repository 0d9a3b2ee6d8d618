import { FilePlus, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../shared/formats/text.ts";
import { LIMITS } from "../../shared/limits.ts";
import { Button } from "../controls/button.tsx";
import { Dialog, DialogActions, openDialog } from "../controls/dialog.tsx";
import { Field, Segmented } from "../controls/fields.tsx";
import type { ImportRequest, Preview } from "../worker/import-jobs.ts";
import { runJob } from "../worker/run-job.ts";
import { type PickedFiles, pickNamedFiles } from "./actions.ts";
import { Failure, Notes } from "./notes.tsx";
import { useJob } from "./use-job.ts";

export interface ImportChoice extends ImportRequest {
  levels: number[];
  /** Whether the level takes the place of the open map's contents. */
  replaces: boolean;
}

interface ImportQuestion {
  files: PickedFiles;
  /** What the files gave on their own. */
  preview: Preview;
  canMake: boolean;
  canReplace: boolean;
}

const DESTINATIONS = [{ value: false, label: "A new map" }, {
  value: true,
  label: "Replace this map",
}];

export function openImportDialog(question: ImportQuestion): Promise<ImportChoice | undefined> {
  return openDialog<ImportChoice>((close) => <ImportDialog {...question} close={close} />);
}

function ImportDialog(props: ImportQuestion & { close(choice: ImportChoice): void }): JSX.Element {
  const { files } = props;
  const [supplied, setSupplied] = useState<PickedFiles>(new Map()),
    [width, setWidth] = useState<number>();
  const [replaces, setReplaces] = useState(!props.canMake);
  const [unticked, setUnticked] = useState(new Set<number>()), [only, setOnly] = useState(0);
  const { result: preview, failure } = useJob(async (signal) => {
    if (supplied.size === 0 && width === undefined) return props.preview;
    return await runJob("readFiles", { files, supplied, width }, { signal });
  }, [supplied, width]);
  const all = preview?.levels ?? [];
  const levels = [...all.keys()].filter((at) => replaces ? at === only : !unticked.has(at));
  const isAskingWidth = preview?.failure?.needsWidth;

  async function addFiles(folder: boolean): Promise<void> {
    const more = [...(await pickNamedFiles({ folder })).values()];
    setSupplied(new Map([...supplied, ...more.map((file) => [file.name, file] as const)]));
  }

  return (
    <Dialog
      title="Import"
      onSubmit={() =>
        levels.length > 0 && props.close({ files, supplied, width, levels, replaces })}
      actions={
        <DialogActions
          label={replaces
            ? "Replace the map"
            : `Import${levels.length > 1 ? ` ${levels.length} maps` : ""}`}
          danger={replaces}
          disabled={levels.length === 0}
        />
      }
    >
      <div class="stack">
        {props.preview.failure?.needsWidth && (
          <>
            <p>{props.preview.failure.message}</p>
            <Field label="Width in cells">
              <input
                type="number"
                autofocus
                min={1}
                max={LIMITS.mapSide}
                onInput={({ currentTarget }) => setWidth(currentTarget.valueAsNumber || undefined)}
              />
            </Field>
          </>
        )}
        {!preview && !failure && <progress aria-label="Reading" />}
        {(failure ?? preview?.failure) && !(isAskingWidth && width === undefined) && (
          <Failure message={failure ?? preview!.failure!.message} />
        )}
        {all.length > 0 && (
          <ul class="file-list" aria-label="Maps">
            {all.map(({ name, width, height, layers }, at) => (
              <li key={at}>
                <label class="checkbox grow">
                  {all.length > 1 && (
                    <input
                      type={replaces ? "radio" : "checkbox"}
                      name="level"
                      checked={levels.includes(at)}
                      onChange={() =>
                        replaces
                          ? setOnly(at)
                          : setUnticked(unticked.symmetricDifference(new Set([at])))}
                    />
                  )}
                  {name}
                </label>
                <span class="muted">{width} × {height}, {counted(layers.length, "layer")}</span>
              </li>
            ))}
          </ul>
        )}
        <Notes title="Before you import" notes={preview?.notes ?? []} />
        {preview?.lacksFiles && (
          <div class="row">
            <Button icon={FilePlus} onClick={() => addFiles(false)}>Add missing files…</Button>
            <Button icon={FolderOpen} onClick={() => addFiles(true)}>Look in a folder…</Button>
          </div>
        )}
        {props.canMake && props.canReplace && (
          <Segmented
            label="Import as"
            value={replaces}
            options={DESTINATIONS}
            onCommit={setReplaces}
          />
        )}
        {replaces && (
          <p class="muted">
            This replaces the open map's contents for everyone. You can undo it, and the history
            keeps the map as it is now.
          </p>
        )}
      </div>
    </Dialog>
  );
}
