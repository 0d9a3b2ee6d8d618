// Yjs applies an update in one go, so a large one is sent and stored as many small ones.
import { writeVarUint } from "lib0/encoding";
import * as Y from "yjs";

type Struct = Y.AbstractStruct;
type Deletions = Map<number, { clock: number; len: number }[]>;

/** A few milliseconds' work. */
const STRUCTS_PER_SLICE = 400;

/**
 * An update as several, none of which builds on a later one. The last holds the deletions, and
 * everything from the first struct that may not stand apart.
 */
export function slicesOf(
  update: Uint8Array,
  standsApart: (struct: Struct) => boolean = () => true,
): Uint8Array[] {
  const { structs, ds } = Y.decodeUpdate(update), ordered = [...causally(structs)], slices = [];
  const firstBound = ordered.findIndex((struct) => !standsApart(struct));
  const rest = firstBound < 0 ? [] : ordered.splice(firstBound);
  if (ordered.length <= STRUCTS_PER_SLICE) return [update];
  for (let at = 0; at < ordered.length; at += STRUCTS_PER_SLICE) {
    slices.push(encode(ordered.slice(at, at + STRUCTS_PER_SLICE), new Map()));
  }
  return [...slices, encode(rest, ds.clients)];
}

/** Any number of a map's lanes and entries make a sound map. Half of the changes to a record do not. */
export function holdsCells(struct: Struct): boolean {
  return struct instanceof Y.Item &&
    (struct.content instanceof Y.ContentBinary || struct.content instanceof Y.ContentType);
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

function encode(structs: Struct[], deletions: Deletions): Uint8Array {
  const encoder = new Y.UpdateEncoderV1(), writers = byWriter(structs);
  const write = (number: number) => writeVarUint(encoder.restEncoder, number);
  write(writers.size);
  for (const [writer, own] of writers) {
    [own.length, writer, own[0].id.clock].forEach(write);
    for (const struct of own) (struct as Y.Item | Y.GC).write(encoder, 0);
  }
  write(deletions.size);
  for (const [writer, ranges] of deletions) {
    [writer, ranges.length].forEach(write);
    for (const { clock, len } of ranges) [clock, len].forEach(write);
  }
  return encoder.toUint8Array();
}
