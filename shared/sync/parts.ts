// Byte strings packed as one: a document followed by its images, or the updates of one commit.
import { createDecoder, hasContent, readVarUint8Array } from "lib0/decoding";
import { createEncoder, toUint8Array, writeVarUint8Array } from "lib0/encoding";

export function joinParts(parts: Iterable<Uint8Array>): Uint8Array<ArrayBuffer> {
  const encoder = createEncoder();
  for (const part of parts) writeVarUint8Array(encoder, part);
  return toUint8Array(encoder);
}

export function splitParts(bytes: Uint8Array): Uint8Array[] {
  const decoder = createDecoder(bytes), parts = [];
  while (hasContent(decoder)) parts.push(readVarUint8Array(decoder));
  return parts;
}
