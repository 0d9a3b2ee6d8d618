import { Highlighter, History, SquareDashed, X } from "lucide-preact";
import type { JSX } from "preact";
import { Region } from "../../../shared/map/cells/region.ts";
import { union } from "../../../shared/map/rect.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import type { Keeps } from "../../../shared/map/apply-snapshot.ts";
import { isInUse } from "../../../shared/map/usage.ts";
import type { LiveMap } from "../../../shared/sync/live-map.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { MenuButton, type MenuEntry, openMenu } from "../../controls/menu.tsx";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { select } from "../../tools/selection/selected.ts";
import { activeSurface } from "../../tools/surface.ts";
import { writePatches } from "../../tools/write.ts";
import { teamOf } from "../team-state.ts";
import { inWords } from "./changes.ts";
import type { Baseline, Preview } from "./preview.tsx";
import { type Area, areaRestoration, wholeRestoration } from "./restore.ts";
import { assertOnline, titleOf, versionMenu } from "./version-actions.ts";

const BASELINES: [Baseline, string][] = [
  ["current", "Highlight what differs from the current map"],
  ["previous", "Highlight what changed since the version before"],
  ["none", "Highlight nothing"],
];

async function restore(editor: Editor, preview: Preview, area?: Area): Promise<void> {
  const map = editor.live!, { snapshot } = preview, version = preview.version.value;
  assertOnline(map);
  const keeps: Keeps = (kind, id) => map.isShared(kind, id);
  const { patches, records } = area
    ? areaRestoration(map, snapshot, area, keeps)
    : wholeRestoration(map, snapshot, keeps);
  preview.close();
  map.markVersion("Before restoring");
  writePatches(editor, patches, { records });
  toast(
    `Restored ${area ? "the selected area of " : ""}"${titleOf(version)}". Undo takes it back.`,
  );
  warnOfDeletedArt(map, snapshot);
  await map.saved();
  teamOf(editor).historyChanges.value++;
}

/** A map's history cannot bring back what its whole project has deleted. */
function warnOfDeletedArt(map: LiveMap, version: Snapshot): void {
  const names = (["tilesets", "terrains"] as const).flatMap((kind) =>
    version[kind].filter(({ id }) =>
      map.isShared(kind, id) && !map.records[kind].get(id) && isInUse(version, kind, id)
    ).map(({ name }) => `"${name}"`)
  );
  if (names.length === 0) return;
  const message = `The project no longer has ${
    names.join(", ")
  }, so cells painted with that are blank.`;
  toast(message, { kind: "error" });
}

function restoreMenu(editor: Editor, preview: Preview): MenuEntry[] {
  const region = editor.toolbox.selection.value, layer = editor.activeLayer.value;
  const ofArea = (label: string, allLayers: boolean) =>
    !!region && !!layer &&
    { label, run: () => restore(editor, preview, { region, layer, allLayers }) };
  return [
    { label: "The whole map", run: () => restore(editor, preview) },
    ofArea("The selected area", true),
    ofArea(`The selected area, on "${layer?.name}" only`, false),
    "separator",
    { label: "Select an area…", icon: SquareDashed, run: () => askForArea(editor) },
  ];
}

/** The tools rest while a version is shown, but that is when one sees which area to restore. */
function askForArea(editor: Editor): void {
  const surface = activeSurface(editor);
  teamOf(editor).picking.value = {
    prompt: "Drag over the area, then choose Restore again",
    drag(from, to): void {
      const [a, b] = [from, to].map((place) => ({ ...surface.cellAt(place), width: 1, height: 1 }));
      const box = surface.inBounds(union(a, b));
      select(editor, box && Region.ofRect(box));
    },
  };
}

function summaryOf({ baseline, changes, hasPrevious }: Preview): string {
  if (baseline.value === "none") return "";
  if (baseline.value === "previous" && !hasPrevious) return "The first version";
  if (!changes.value) return "Comparing…";
  const other = baseline.value === "current" ? "the current map" : "the version before";
  const words = inWords(changes.value);
  return words ? `Differs from ${other} in ${words}` : `The same as ${other}`;
}

export function VersionBar({ editor, preview }: { editor: Editor; preview: Preview }): JSX.Element {
  const { baseline } = preview, version = preview.version.value;
  const baselines = () =>
    BASELINES.map(([value, label]) => ({
      label,
      checked: baseline.value === value,
      run: () => baseline.value = value,
    }));
  return (
    <section class="stage-bar version-bar" aria-label="Earlier version">
      <History />
      <div class="grow">
        <strong class="clipped">{titleOf(version)}</strong>
        <span class="muted">{summaryOf(preview)}</span>
      </div>
      <MenuButton icon={Highlighter} label="What to highlight" entries={baselines} />
      <MenuButton label="More" entries={() => versionMenu(editor, version)} />
      {!editor.map.readOnly && (
        <Button
          kind="primary"
          onClick={(event) => openMenu(event.currentTarget, restoreMenu(editor, preview))}
        >
          Restore…
        </Button>
      )}
      <IconButton icon={X} label="Back to the current map" keys="Escape" onClick={preview.close} />
    </section>
  );
}
