import { readVarUint8Array } from "lib0/decoding";
import * as Y from "yjs";
import { LIMITS } from "../../shared/limits.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { assertComplete } from "./load-doc.ts";

/** Far more than any writer reaches, and far from where numbers lose precision. */
const LAST_CLOCK = 2 ** 40;

type Decoded = ReturnType<typeof Y.decodeUpdate>;

/** Why an update was not applied. */
export type Rejection = "malformed" | Refusal;

/** Each item costs hundreds of bytes of memory, however few it takes in an update. */
let itemsLeft = 0;

function spendItems(count: number): void {
  if ((itemsLeft -= count) < 0) throw tooManyItems("These edits hold", LIMITS.messageItems);
}

class CheckingDecoder extends Y.UpdateDecoderV1 {
  override readInfo(): number {
    spendItems(1);
    return super.readInfo();
  }

  /** A handshake lists every deletion in the document. */
  override readDsClock(): number {
    spendItems(LIMITS.messageItems / LIMITS.documentItems);
    return super.readDsClock();
  }

  /** Only to look at, so not copied. */
  override readBuf(): Uint8Array {
    return readVarUint8Array(this.restDecoder);
  }
}

export function tooManyItems(subject: string, limit: number): Refusal {
  return new Refusal(413, `${subject} more than ${limit.toLocaleString("en")} items, the limit.`);
}

/**
 * Applies a client's update. Rejects it, with nothing changed, if it does not decode or builds on
 * what the document lacks: Yjs would half-apply the one and hold on to the other. Throws if damage
 * shows only afterwards, and then the document is spoilt.
 */
export function applyChecked(doc: Y.Doc, update: Uint8Array): Rejection | undefined {
  // Yjs reads byte strings on past an update's end, but then throws at the number that comes last.
  let decoded: Decoded;
  try {
    itemsLeft = LIMITS.messageItems;
    decoded = Y.decodeUpdateV2(update, CheckingDecoder);
  } catch (error) {
    return error instanceof Refusal ? error : "malformed";
  }
  if (!isApplicable(doc, decoded)) return "malformed";
  const added = decoded.structs.filter((struct) =>
    struct instanceof Y.Item && struct.lastId.clock >= Y.getState(doc.store, struct.id.client)
  );
  Y.applyUpdate(doc, update);
  assertComplete(doc);
  for (const struct of added) {
    const item = Y.getItem(doc.store, (struct as Y.Item).lastId);
    if (item instanceof Y.Item && !isWellPlaced(doc, item)) {
      throw new Error("An item is misplaced.");
    }
  }
}

/** Yjs trusts an item to lie among its own kind. One that does not is read differently by everyone. */
function isWellPlaced({ store }: Y.Doc, item: Y.Item): boolean {
  const { parent, parentSub, origin, rightOrigin, length, content } = item;
  const isOneValue = length === 1 || content instanceof Y.ContentDeleted;
  if (parentSub !== null && (rightOrigin || !isOneValue)) return false;
  return [origin, rightOrigin].every((id) => {
    const other = id && Y.getItem(store, id);
    return !other || other.parent === parent && other.parentSub === parentSub;
  });
}

function isApplicable(doc: Y.Doc, decoded: Decoded): boolean {
  const reached = new Map<number, number>();
  const clockOf = (client: number) => reached.get(client) ?? Y.getState(doc.store, client);
  for (const struct of decoded.structs) {
    if (struct instanceof Y.Skip) continue;
    const { id: { client, clock }, length } = struct, end = clock + length;
    if (!Number.isSafeInteger(client) || clock > clockOf(client)) return false;
    if (!(length > 0 && end < LAST_CLOCK)) return false;
    reached.set(client, Math.max(end, clockOf(client)));
  }
  for (const struct of decoded.structs) {
    if (!(struct instanceof Y.Item)) continue;
    for (const id of [struct.origin, struct.rightOrigin, struct.parent]) {
      if (!(id instanceof Y.ID)) continue;
      if (id.clock >= (id.client === struct.id.client ? struct.id.clock : clockOf(id.client))) {
        return false;
      }
    }
    if (!isShallow(valuesOf(struct.content), LIMITS.valueDepth)) return false;
  }
  for (const [client, ranges] of decoded.ds.clients) {
    if (ranges.some(({ clock, len }) => len === 0 || clock + len > clockOf(client))) return false;
  }
  return true;
}

function valuesOf(content: Y.Item["content"]): unknown {
  if (content instanceof Y.ContentAny || content instanceof Y.ContentJSON) return content.arr;
  if (content instanceof Y.ContentEmbed) return content.embed;
  if (content instanceof Y.ContentFormat) return content.value;
  return content instanceof Y.ContentDoc ? content.opts : null;
}

/** A value that this process can just decode may overflow a browser's stack. */
function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return true;
  return depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}
