// y-websocket's messages, and Grout's own. The server sends its own only to a client that has said
// hello, so the stock client never sees one.
import { type Encoder, writeVarString, writeVarUint, writeVarUint8Array } from "lib0/encoding";
import { encoded } from "../encoded.ts";
import type { Role } from "./link.ts";

/** A socket offers two subprotocols: this, and its secret. */
export const SUBPROTOCOL = "grout";

export const MESSAGE = {
  sync: 0,
  awareness: 1,
  queryAwareness: 3,
  /** Empty from the client; the answer is a `Grant` as JSON. */
  hello: 100,
  /** A number. The server sends it back once all that came before it is on disk. */
  saved: 101,
  /** From the client: keep the map as it is now, as a version, for this reason. */
  version: 102,
  /** From the server: why it cannot save, or empty once it can again. */
  trouble: 103,
  /** From the server, and empty: this viewer holds edits that the server has lost. */
  outdated: 104,
  /** From the server: how many bytes follow, where they may take long to arrive. */
  download: 105,
} as const;

export const SYNC = { step1: 0, step2: 1, update: 2 } as const;

/** After any of these the client comes back, and sends again what the server lacks. */
export const CLOSE = { restarting: 1012, malformed: 1007, tooLarge: 1009, later: 1013 } as const;

/** What a link may do with a map. */
export interface Grant {
  role: Role;
  /** The map's project, if this is a link to all of it. */
  project: string | null;
}

/** Turning a socket down for good. The close code is 4000 plus the HTTP status of the same cause. */
export function refusalCode(status: number): number {
  return 4000 + status;
}

function message(type: number, write: (encoder: Encoder) => void): Uint8Array<ArrayBuffer> {
  return encoded((encoder) => {
    writeVarUint(encoder, type);
    write(encoder);
  });
}

export function syncMessage(step: number, bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return message(MESSAGE.sync, (encoder) => {
    writeVarUint(encoder, step);
    writeVarUint8Array(encoder, bytes);
  });
}

/** The same as two parts, which leaves the bytes uncopied. */
export function syncParts(step: number, bytes: Uint8Array): Uint8Array[] {
  const head = message(MESSAGE.sync, (encoder) => {
    writeVarUint(encoder, step);
    writeVarUint(encoder, bytes.length);
  });
  return [head, bytes];
}

export function bytesMessage(type: number, bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return message(type, (encoder) => writeVarUint8Array(encoder, bytes));
}

export function textMessage(type: number, text: string): Uint8Array<ArrayBuffer> {
  return message(type, (encoder) => writeVarString(encoder, text));
}

export function numberMessage(type: number, number: number): Uint8Array<ArrayBuffer> {
  return message(type, (encoder) => writeVarUint(encoder, number));
}

export function savedMessage(number: number): Uint8Array<ArrayBuffer> {
  return numberMessage(MESSAGE.saved, number);
}

/** Nothing else gets through during a message, so both ends wait this long for one, at 10 kB/s. */
export function downloadMs(bytes: number): number {
  return bytes / 10;
}
