// Work on large byte strings goes a piece at a time, so that other maps do not wait for it.
import { pacer } from "../shared/picture/pacing.ts";

export const PIECE_BYTES: number = 1 << 18;

export async function* inPieces(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  const pace = pacer();
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    await pace();
    yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

/** Joins pieces into new bytes. */
export async function concatenate(
  source: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<Uint8Array> {
  const pieces = await Array.fromAsync(source), pace = pacer();
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    await pace();
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
