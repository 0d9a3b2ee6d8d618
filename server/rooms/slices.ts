// Yjs applies an update in one go, so a large document is stored as many small ones.
import { writeVarUint } from "lib0/encoding";
import * as Y from "yjs";

type Struct = Y.AbstractStruct;

/** A few milliseconds' work. */
const STRUCTS_PER_SLICE = 1000;

/** A document as updates, each of which builds only on those before it. */
export function slicesOf(doc: Y.Doc): Uint8Array[] {
  const state = Y.encodeStateAsUpdate(doc), structs = [...causally(Y.decodeUpdate(state).structs)];
  if (structs.length <= STRUCTS_PER_SLICE) return [state];
  const slices = [];
  for (let at = 0; at < structs.length; at += STRUCTS_PER_SLICE) {
    slices.push(encode(structs.slice(at, at + STRUCTS_PER_SLICE)));
  }
  const deletions = Y.encodeStateAsUpdate(doc, Y.encodeStateVector(doc));
  return [...slices, deletions];
}

function byWriter(structs: Struct[]): Map<number, Struct[]> {
  return Map.groupBy(structs, ({ id }) => id.client);
}

/** Each struct after those that it names, and after its writer's earlier ones. */
function* causally(structs: Struct[]): Generator<Struct> {
  const waiting = byWriter(structs.toReversed());
  const nextOf = (writer: number) => waiting.get(writer)?.at(-1);
  const isWaiting = (id: unknown): id is Y.ID =>
    id instanceof Y.ID && id.clock >= (nextOf(id.client)?.id.clock ?? Infinity);
  for (const [first, own] of waiting) {
    for (const writers = [first]; own.length > 0;) {
      const writer = writers.at(-1)!, struct = nextOf(writer)!;
      const needed = struct instanceof Y.Item &&
        [struct.origin, struct.rightOrigin, struct.parent].find(isWaiting);
      if (needed) writers.push(needed.client);
      else {
        yield waiting.get(writer)!.pop()!;
        if (writers.length > 1) writers.pop();
      }
      if (writers.length > waiting.size) throw new Error("Some items build on each other.");
    }
  }
}

function encode(structs: Struct[]): Uint8Array {
  const encoder = new Y.UpdateEncoderV1(), writers = byWriter(structs);
  const write = (number: number) => writeVarUint(encoder.restEncoder, number);
  write(writers.size);
  for (const [writer, own] of writers) {
    [own.length, writer, own[0].id.clock].forEach(write);
    for (const struct of own) (struct as Y.Item | Y.GC).write(encoder, 0);
  }
  // No deletions.
  write(0);
  return encoder.toUint8Array();
}
