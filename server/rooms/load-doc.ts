import * as Y from "yjs";
import { AgelessDoc } from "../../shared/map/ageless-doc.ts";

/** Applies updates as one transaction. It throws if any of them waits on one that is missing. */
export function applyAll(doc: Y.Doc, updates: Uint8Array[]): Y.Doc {
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
  assertComplete(doc);
  return doc;
}

export function assertComplete({ store }: Y.Doc): void {
  if (store.pendingStructs || store.pendingDs) {
    throw new Error("An update builds on a missing one.");
  }
}

export function loadDoc(updates: Uint8Array[]): Y.Doc {
  return applyAll(new AgelessDoc(), updates);
}
