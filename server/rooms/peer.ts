import { Buffer } from "node:buffer";
import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import { LIMITS } from "../../shared/limits.ts";
import {
  CLOSE,
  downloadMs,
  MESSAGE,
  numberMessage,
  refusalCode,
} from "../../shared/sync/protocol.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { messageOf } from "../../shared/error.ts";
import type { Permit } from "../access.ts";
import { counts } from "../metrics.ts";

/** Silence for this long means that the other end has gone. */
const SILENCE_MS = 10_000;
/** A write of this size can take a slow line so long that it looks like silence. */
const LONG_WRITE_BYTES = 100_000;
const LONG_READ_BYTES = 16_000, REST_MS = 10;
const CLOSE_REASON_BYTES = 123;

/** Whole, or in parts so that an update is copied only once. */
export type Message = Uint8Array | Uint8Array[];

function lengthOf(message: Message): number {
  return Array.isArray(message)
    ? message.reduce((sum, { length }) => sum + length, 0)
    : message.length;
}

/** Messages as websocket frames, ready to be written to any number of sockets. */
export function frame(messages: Message[]): Buffer {
  const headerSize = (length: number) => length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const size = messages.map(lengthOf).reduce((sum, length) => sum + headerSize(length) + length, 0);
  const frames = Buffer.allocUnsafe(size);
  let at = 0;
  for (const message of messages) {
    const length = lengthOf(message), header = headerSize(length);
    frames[at] = 0x82;
    frames[at + 1] = header === 2 ? length : header === 4 ? 126 : 127;
    if (header === 4) frames.writeUInt16BE(length, at + 2);
    if (header === 10) frames.writeBigUInt64BE(BigInt(length), at + 2);
    at += header;
    for (const part of Array.isArray(message) ? message : [message]) {
      frames.set(part, at);
      at += part.length;
    }
  }
  return frames;
}

/** A refusal is final. After any other error the client comes back. */
export function closeWith(webSocket: WebSocket, error: unknown, code: number = CLOSE.later): void {
  const reason = new Uint8Array(CLOSE_REASON_BYTES);
  const { written } = new TextEncoder().encodeInto(messageOf(error), reason);
  const isFinal = error instanceof Refusal && error.status !== 429;
  webSocket.close(
    isFinal ? refusalCode(error.status) : code,
    Buffer.from(reason.subarray(0, written)),
  );
}

/** One socket in a room. */
export class Peer {
  readonly permit: Permit;
  /** It has been sent the document, so it gets broadcasts. */
  hasDocument = false;
  /** Its own sync step 2 has arrived, so its updates count. */
  isHeard = false;
  /** It knows Grout's own messages. */
  saidHello = false;
  /** The number that it waits to have acknowledged. */
  asked: number | undefined;
  /** Its id in the awareness protocol. */
  client: number | undefined;

  readonly #webSocket: WebSocket;
  readonly #socket: Socket;
  #allowance: number = LIMITS.messageBurst;
  #largestWrite = 0;
  #bytesRead = 0;
  #lastCheck = Date.now();
  #goneAt = Date.now() + SILENCE_MS;

  constructor(webSocket: WebSocket, socket: Socket, permit: Permit) {
    this.#webSocket = webSocket;
    this.#socket = socket;
    this.permit = permit;
    webSocket.on("pong", () => {
      if (socket.writableLength === 0) this.#goneAt = Date.now() + SILENCE_MS;
    });
  }

  get isOpen(): boolean {
    return this.#webSocket.readyState === this.#webSocket.OPEN;
  }

  send(...messages: Message[]): void {
    this.write(frame(messages));
  }

  /** A message is never skipped: a slow reader is dropped, and catches up when it comes back. */
  write(frames: Buffer): void {
    if (!this.isOpen) return;
    this.#largestWrite = Math.max(this.#largestWrite, frames.length);
    if (this.#socket.writableLength > LIMITS.backlogBytes + this.#largestWrite) return this.#drop();
    if (frames.length > LONG_WRITE_BYTES) {
      this.#goneAt = Math.max(this.#goneAt, Date.now() + SILENCE_MS + downloadMs(frames.length));
      if (this.saidHello) this.send(numberMessage(MESSAGE.download, frames.length));
    }
    this.#socket.write(frames);
  }

  /** Counts a message against the rate limit. Returns whether it is within it. */
  spend(cost: number = 1): boolean {
    if ((this.#allowance -= cost) >= 0) return true;
    this.close(`More than ${LIMITS.messageRate} messages a second came from this connection.`);
    return false;
  }

  /** Pauses after a long message, or the slices of a large edit would all fall in one tick. */
  restAfter({ length }: Uint8Array): void {
    if (length < LONG_READ_BYTES || this.#webSocket.isPaused) return;
    this.#webSocket.pause();
    setTimeout(() => this.#webSocket.resume(), REST_MS);
  }

  /** Call every few seconds. */
  check(now: number): void {
    const earned = (now - this.#lastCheck) * LIMITS.messageRate / 1000;
    this.#allowance = Math.min(LIMITS.messageBurst, this.#allowance + earned);
    // After a stall here, such as a laptop's sleep, the silence is not the other end's.
    const wasAsleep = now - this.#lastCheck > SILENCE_MS / 2;
    if (wasAsleep || this.#socket.bytesRead !== this.#bytesRead) {
      this.#goneAt = Math.max(this.#goneAt, now + SILENCE_MS);
    }
    this.#lastCheck = now;
    this.#bytesRead = this.#socket.bytesRead;
    if (now > this.#goneAt) this.#drop();
    else if (this.isOpen) this.#webSocket.ping();
  }

  close(error: unknown, code?: number): void {
    closeWith(this.#webSocket, error, code);
  }

  closeForMalformed(what: "a message" | "an edit"): void {
    counts.malformed_messages++;
    this.close(`The server could not read ${what} from this client.`, CLOSE.malformed);
  }

  #drop(): void {
    counts.dropped_sockets++;
    this.#webSocket.terminate();
  }
}
