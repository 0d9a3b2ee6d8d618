import { batch, effect, type Signal, signal } from "@preact/signals";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import type { Version } from "../../../shared/sync/listing.ts";
import { showError } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { Pen } from "../../tools/overlays/pen.ts";
import { activeSurface } from "../../tools/surface.ts";
import { teamOf } from "../team-state.ts";
import { type Changes, changesBetween } from "./changes.ts";
import { drawChanges } from "./draw-changes.ts";
import { loadVersion } from "./version-actions.ts";
import { VersionBar } from "./version-bar.tsx";

/** While teammates paint, the highlight rests this long between updates. */
const COMPARE_GAP_MS = 300;

export type Baseline = "current" | "previous" | "none";

/** What a version is compared with. The choice lasts from one version to the next. */
const baseline: Signal<Baseline> = signal("current");

export interface Preview {
  version: Signal<Version>;
  snapshot: Snapshot;
  hasPrevious: boolean;
  baseline: Signal<Baseline>;
  /** Null until they are known. */
  changes: Signal<Changes | null>;
  close(): void;
}

/** Keeps `changes` up to date with the live map, until the signal aborts. */
async function compareWithLive(
  { map }: Editor,
  { snapshot, changes }: Preview,
  signal: AbortSignal,
): Promise<void> {
  let isStale = true;
  const spoil = () => isStale = true;
  const stops = [map.cellChanges.on(spoil), map.recordChanges.on(spoil)];
  signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
  while (!signal.aborted) {
    if (isStale) {
      isStale = false;
      const found = await changesBetween(snapshot, map.view, signal);
      if (!signal.aborted) changes.value = found;
    }
    await new Promise((resolve) => setTimeout(resolve, COMPARE_GAP_MS));
  }
}

function keepComparing(editor: Editor, preview: Preview, previous?: Version): () => void {
  return effect(() => {
    const { snapshot, changes } = preview, stopping = new AbortController(), { signal } = stopping;
    changes.value = null;
    if (baseline.value === "current") compareWithLive(editor, preview, signal).catch(showError);
    if (baseline.value === "previous" && previous) {
      loadVersion(editor, previous).then((before) => changesBetween(snapshot, before.view, signal))
        .then((found) => signal.aborted || (changes.value = found), showError);
    }
    return () => stopping.abort();
  });
}

let lastAsked: Version | undefined;

/** Shows a version in place of the map, for me alone. `previous` is the one before it. */
export async function showVersion(
  editor: Editor,
  version: Version,
  previous?: Version,
): Promise<void> {
  const { display, toolbox } = editor, { version: shown, picking } = teamOf(editor);
  lastAsked = version;
  const { view: snapshot } = await loadVersion(editor, version);
  if (lastAsked !== version) return;

  const changes = signal<Changes | null>(null);
  const preview = {
    version: signal(version),
    snapshot,
    hasPrevious: previous !== undefined,
    baseline,
    changes,
    close,
  };
  const stops = [
    keepComparing(editor, preview, previous),
    display.addOverlay((context, camera) => {
      const selection = toolbox.selection.value;
      if (changes.value) drawChanges(context, camera, snapshot, changes.value);
      if (!selection || !editor.activeLayer.value) return;
      new Pen(context, camera).region(activeSurface(editor), selection, { width: 2, dashed: true });
    }),
  ];

  function close(): void {
    stops.forEach((stop) => stop());
    batch(() => shown.value = display.substitute.value = picking.value = null);
  }

  batch(() => {
    shown.value?.close();
    display.substitute.value = snapshot;
    shown.value = {
      version: preview.version,
      close,
      bar: <VersionBar editor={editor} preview={preview} />,
    };
  });
}
