// How the bits of a cell's word are named and written.
import { GroutError } from "../../../shared/error.ts";
import { USER_BITS } from "../../../shared/map/cells/cell.ts";

export const BIT_NUMBERS: readonly number[] = Array.from({ length: 32 }, (_, bit) => bit);

export function bitValue(bit: number): number {
  return 2 ** bit;
}

export function hasBit(word: number, bit: number): boolean {
  return (word >>> bit & 1) === 1;
}

export function withBit(word: number, bit: number, on: boolean): number {
  return (on ? word | 1 << bit : word & ~(1 << bit)) >>> 0;
}

export const USER_BIT_NUMBERS: readonly number[] = BIT_NUMBERS.filter((bit) =>
  hasBit(USER_BITS, bit)
);

export function wordText(word: number): string {
  return `0x${(word >>> 0).toString(16).toUpperCase().padStart(8, "0")}`;
}

/** Reads decimal, `0x`, `0b`, and GameMaker's `$` for hexadecimal. */
export function readWord(text: string): number {
  const word = Number(text.trim().replace(/^\$/, "0x") || NaN);
  if (Number.isInteger(word) && word >= 0 && word < 2 ** 32) return word;
  throw new GroutError(`"${text}" is not a 32-bit word. Write it like 0x700001FF.`);
}
