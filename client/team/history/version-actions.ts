import { Copy, Download, Pencil, X } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { MapDocument } from "../../../shared/map/map-document.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import * as api from "../../../shared/sync/api.ts";
import type { Version } from "../../../shared/sync/listing.ts";
import type { LiveMap } from "../../../shared/sync/live-map.ts";
import { askName } from "../../controls/dialog.tsx";
import type { MenuEntry } from "../../controls/menu.tsx";
import { withProgress } from "../../controls/progress.tsx";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { openExportDialog } from "../../files/export-dialog.tsx";
import { openMade, placeForNewMaps } from "../../pages/places.ts";
import { teamOf } from "../team-state.ts";
import { dateOf, timeOfDay } from "../times.ts";

export function titleOf({ name, time }: Version): string {
  return name || `${dateOf(time)}, ${timeOfDay(time)}`;
}

/** The server keeps the history, so nothing that adds to it can be done without the server. */
export function assertOnline(map: LiveMap): void {
  if (!map.provider.synced) throw new GroutError("That has to wait until the server is back.");
}

/** Nothing edits it, so its `view` serves as a snapshot whose cells are unpacked only when read. */
export function loadVersion({ live }: Editor, { id }: Version): Promise<MapDocument> {
  return withProgress("Opening the version", () => api.openVersion(live!.link, id));
}

export async function saveVersion(editor: Editor): Promise<void> {
  const map = editor.live!;
  assertOnline(map);
  const name = await askName("Save a version", dateOf(Date.now()), "Save");
  if (!name) return;
  await withProgress("Saving", () => map.saved());
  await api.addVersion(map.link, name);
  teamOf(editor).historyChanges.value++;
  toast(`Saved the version "${name}".`);
}

async function setName(editor: Editor, { id }: Version, name?: string): Promise<void> {
  if (name === undefined) return;
  await api.nameVersion(editor.live!.link, id, name);
  const { version, historyChanges } = teamOf(editor), shown = version.value?.version;
  if (shown?.value.id === id) shown.value = { ...shown.value, name };
  historyChanges.value++;
}

async function exportVersion(editor: Editor, version: Version): Promise<void> {
  const map = new TileMap((await loadVersion(editor, version)).doc, editor.map.images);
  await openExportDialog({ map });
}

async function copyToNewMap(editor: Editor, version: Version): Promise<void> {
  const place = placeForNewMaps(editor), link = { ...editor.live!.link, secret: place.secret };
  const suggested = `${editor.map.name} (${titleOf(version)})`.slice(0, LIMITS.nameLength);
  const name = await askName("Copy to a new map", suggested, "Copy");
  if (!name) return;
  const copying = () => api.duplicate(link, { name, version: version.id });
  openMade(await withProgress("Copying", copying), place);
}

export function versionMenu(editor: Editor, version: Version): MenuEntry[] {
  const edits = !editor.map.readOnly, { name } = version;
  return [
    edits && {
      label: name ? "Rename…" : "Name this version…",
      icon: Pencil,
      run: async () => setName(editor, version, await askName("Name this version", name, "Save")),
    },
    edits && name !== "" &&
    { label: "Remove its name", icon: X, run: () => setName(editor, version, "") },
    { label: "Export…", icon: Download, run: () => exportVersion(editor, version) },
    { label: "Copy to a new map…", icon: Copy, run: () => copyToNewMap(editor, version) },
  ];
}
