// Byte strings packed as one: a document followed by its images, or the updates of one commit.
import { createDecoder, hasContent, readVarUint8Array } from "lib0/decoding";
import { createEncoder, writeVarUint8Array } from "lib0/encoding";

/** The most that a part's length takes. */
const LENGTH_BYTES = 5;

export function joinParts(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const encoder = createEncoder();
  // With room for them all, each is copied once.
  const buffer = new Uint8Array(parts.reduce((sum, { length }) => sum + LENGTH_BYTES + length, 0));
  encoder.cbuf = buffer;
  for (const part of parts) writeVarUint8Array(encoder, part);
  return buffer.subarray(0, encoder.cpos);
}

export function splitParts(bytes: Uint8Array): Uint8Array[] {
  const decoder = createDecoder(bytes), parts = [];
  while (hasContent(decoder)) parts.push(readVarUint8Array(decoder));
  return parts;
}
