// Yjs encodes a document in one go, which with thousands of objects would hold up the page.
import { createEncoder, toUint8Array, writeUint8Array, writeVarUint } from "lib0/encoding";
import * as Y from "yjs";
import { pacer } from "../shared/picture/pacing.ts";

const STRUCTS_BETWEEN_PAUSES = 100;

/**
 * Encodes a document in slices, while it goes on changing. It is whole only together with the
 * updates that it emits meanwhile. The first update is all but the deletions.
 */
export async function encodeInSlices(doc: Y.Doc): Promise<Uint8Array[]> {
  const state = Y.encodeStateVector(doc), ends = Y.decodeStateVector(state);
  const deletions = Y.encodeStateAsUpdate(doc, state);
  const bulk = createEncoder(), pause = pacer();
  writeVarUint(bulk, ends.size);
  for (const [writer, end] of ends) {
    const own = new Y.UpdateEncoderV1();
    let count = 0;
    // By clock, as structs are split and merged during a pause.
    for (let clock = 0; clock < end; count++) {
      if (count % STRUCTS_BETWEEN_PAUSES === 0) await pause();
      const struct = Y.getItem(doc.store, Y.createID(writer, clock));
      struct.write(own, clock - struct.id.clock);
      clock = struct.id.clock + struct.length;
    }
    for (const number of [count, writer, 0]) writeVarUint(bulk, number);
    writeUint8Array(bulk, own.toUint8Array());
  }
  // No deletions.
  writeVarUint(bulk, 0);
  return [toUint8Array(bulk), deletions];
}

/** Updates that hold a document as it is when they are ready. */
export async function encodeWhole(doc: Y.Doc): Promise<Uint8Array[]> {
  const meanwhile: Uint8Array[] = [], keep = (update: Uint8Array) => meanwhile.push(update);
  doc.on("update", keep);
  return [...await encodeInSlices(doc).finally(() => doc.off("update", keep)), ...meanwhile];
}
