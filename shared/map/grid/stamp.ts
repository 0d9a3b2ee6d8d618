import { type Decoder, readVarUint } from "lib0/decoding";
import { type Encoder, writeUint8, writeVarUint } from "lib0/encoding";

/**
 * Counts one cell's writes; 0 is never written. It has no upper limit, as a limit is a stamp that
 * nothing beats. It is a bigint only past 2^53, so `===` and `<` compare any two.
 */
export type Stamp = number | bigint;

/** Paint jumps this far and undo by 1, so a teammate's paint beats an undo that has not seen it. */
const PAINT_STEP = 64;
const SAFE = Number.MAX_SAFE_INTEGER;

function narrow(stamp: bigint): Stamp {
  return stamp <= SAFE ? Number(stamp) : stamp;
}

export function stampForPaint(stamp: Stamp): Stamp {
  if (typeof stamp === "number" && stamp < SAFE - PAINT_STEP) {
    return stamp - stamp % PAINT_STEP + PAINT_STEP;
  }
  return narrow((BigInt(stamp) | BigInt(PAINT_STEP - 1)) + 1n);
}

export function stampForUndo(stamp: Stamp): Stamp {
  return typeof stamp === "number" && stamp < SAFE ? stamp + 1 : BigInt(stamp) + 1n;
}

// Long stamps go through binary text, because shifting a bigint byte by byte is quadratic.

export function writeStamp(encoder: Encoder, stamp: Stamp): void {
  if (typeof stamp === "number") return writeVarUint(encoder, stamp);
  const digits = stamp.toString(2);
  for (let end = digits.length; end > 0; end -= 7) {
    writeUint8(
      encoder,
      parseInt(digits.slice(Math.max(0, end - 7), end), 2) | (end > 7 ? 0x80 : 0),
    );
  }
}

export function readStamp(decoder: Decoder): Stamp {
  const { arr, pos } = decoder;
  let last = pos;
  while (arr[last] >= 0x80) last++;
  if (last - pos < 7) return readVarUint(decoder);
  let digits = "0b";
  for (let at = last; at >= pos; at--) digits += (arr[at] & 0x7f).toString(2).padStart(7, "0");
  decoder.pos = last + 1;
  return narrow(BigInt(digits));
}
