import { type Decoder, readVarUint } from "lib0/decoding";

/** A length and that many bytes. lib0's own reader does not stop at the message's end. */
export function readBytes(decoder: Decoder): Uint8Array {
  const length = readVarUint(decoder), { arr, pos } = decoder;
  if (pos + length > arr.length) throw new Error("Truncated message");
  return new Uint8Array(arr.buffer, arr.byteOffset + pos, (decoder.pos += length) - pos);
}
