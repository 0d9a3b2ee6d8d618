// What can be done with edits that the server does not take.
import * as Y from "yjs";
import { MemoryImages } from "../../../shared/map/image-store.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { askFirst } from "../../controls/dialog.tsx";
import { saveCopy } from "../../files/actions.ts";
import { applyLog, type CopyKey, type LogRow, rowsOf, transact } from "./copy-store.ts";
import type { KeptMap } from "./kept-map.ts";

/** Downloads the stored copy, together with what an open map holds and could not store. */
export async function downloadCopy(key: CopyKey, open?: KeptMap): Promise<void> {
  const [log, rows] = await transact("readonly", (tables) =>
    Promise.all([
      rowsOf<LogRow>(tables.log, key),
      rowsOf<{ hash: string; png: Uint8Array }>(tables.images, key),
    ])).catch((error) => {
      if (!open?.wouldLoseEdits) throw error;
      return [[], []];
    });
  const doc = new Y.Doc(), images = new Map(open?.images);
  await applyLog(doc, log);
  if (open) Y.applyUpdate(doc, Y.encodeStateAsUpdate(open.map.doc));
  for (const { hash, png } of rows) images.set(hash, png);
  await saveCopy(new TileMap(doc, new MemoryImages(images)));
}

export function askToDiscard(): Promise<boolean> {
  const warning = "The edits that never reached the server will be gone. This cannot be undone.";
  return askFirst("Discard your edits?", warning, "Discard");
}
