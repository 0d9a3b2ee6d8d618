import * as Y from "yjs";
import { LIMITS } from "../../shared/limits.ts";

/** Far more than any writer reaches, and far from where numbers lose precision. */
const LAST_CLOCK = 2 ** 40;

/**
 * Whether an update decodes, and builds only on what it and the document hold. Asking first matters,
 * as Yjs half-applies a truncated update and holds on to one that has a gap.
 */
export function isApplicable(doc: Y.Doc, update: Uint8Array): boolean {
  let decoded;
  try {
    decoded = Y.decodeUpdate(update);
  } catch {
    return false;
  }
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
