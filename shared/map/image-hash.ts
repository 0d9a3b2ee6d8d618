import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** The name that an image is stored under. Plain http has no `crypto.subtle`, hence the library. */
export function imageHash(png: Uint8Array): string {
  return bytesToHex(sha256(png));
}
