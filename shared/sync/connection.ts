import {
  createDecoder,
  type Decoder,
  readVarString,
  readVarUint,
  readVarUint8Array,
} from "lib0/decoding";
import { WebsocketProvider } from "y-websocket";
import type * as Y from "yjs";
import { Emitter } from "../emitter.ts";
import { LIMITS } from "../limits.ts";
import type { Link } from "./link.ts";
import { CLOSE, downloadMs, type Grant, MESSAGE, refusalCode } from "./protocol.ts";
import { savedMessage, SUBPROTOCOL, SYNC, syncMessage } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import { holdsCells, slicesOf } from "./slices.ts";

/** While someone paints, the server is asked this often whether it has saved. */
const ASK_MS = 100;
/** Tries at sending what the server calls malformed, before giving up. */
const MALFORMED_TRIES = 3;
const SLICED_BYTES = 500_000;

function tooLarge(): Refusal {
  const limit = LIMITS.messageBytes >> 20;
  return new Refusal(413, `These edits are larger than the server takes (${limit} MB).`);
}

/** A large fill goes as several updates, so that it holds up neither the server nor a teammate. */
function inSlices(message: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>[] {
  const [type, step] = message;
  if (message.length < SLICED_BYTES || type !== MESSAGE.sync || step === SYNC.step1) {
    return [message];
  }
  const slices = slicesOf(readVarUint8Array(createDecoder(message.subarray(2))), holdsCells);
  return slices.map((slice) => syncMessage(step, slice));
}

/** The server's own refusal can be lost behind the rest of the upload, which would then repeat. */
function limitedSocket(onTooLarge: () => void): typeof WebSocket {
  return class extends WebSocket {
    override send(message: Uint8Array<ArrayBuffer>): void {
      if (message.length > LIMITS.messageBytes) {
        this.close();
        return onTooLarge();
      }
      for (const slice of inSlices(message)) super.send(slice);
    }
  };
}

/** y-websocket's provider, with what Grout adds: a role, acknowledgements and refusals. */
export class Connection {
  readonly provider: WebsocketProvider;
  /** Fires when any field below may have changed. */
  readonly changes: Emitter = new Emitter();
  /** Fires with the reason, if one was given, whenever a socket closes or fails to open. */
  readonly drops: Emitter<string> = new Emitter();
  readonly outdated: Emitter = new Emitter();
  grant: Grant | undefined;
  refusal: Refusal | undefined;
  /** Why the server cannot save just now. */
  trouble = "";
  /** Counts edits. The document may have come with some. */
  edits: number;
  acknowledged = 0;

  #asked = 0;
  #malformed = 0;
  #syncs = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ server, id, secret }: Link, doc: Y.Doc) {
    this.edits = doc.store.clients.size > 0 ? 1 : 0;
    const address = `${server.replace(/^http/, "ws")}/api/sync`;
    const provider = this.provider = new WebsocketProvider(address, encodeURIComponent(id), doc, {
      protocols: [SUBPROTOCOL, secret],
      // Tabs would otherwise sync behind the server's back, and a view link could write.
      disableBc: true,
      maxBackoffTime: 1000,
      WebSocketPolyfill: limitedSocket(() => this.refuse(tooLarge())),
    });
    this.#readOwnMessages();
    this.#sendOnlyOwnPresence();
    doc.on("afterAllTransactions", () => this.#followClientId());
    doc.on("update", (_update, origin) => origin !== provider && this.#edited());
    provider.on("status", ({ status }) => status === "connected" && this.#opened());
    provider.on("sync", (synced) => {
      // A server put back from a backup has only now been sent what it once acknowledged.
      if (synced && this.#syncs++ > 0) this.edits++;
      this.ask();
      this.changes.emit();
    });
    provider.on("connection-close", (event) => this.#closed(event?.code ?? 0, event?.reason ?? ""));
  }

  /** Asks to be told once the edits made so far are saved. */
  ask(): void {
    if (!this.provider.synced || Math.max(this.#asked, this.acknowledged) === this.edits) return;
    this.send(savedMessage(this.#asked = this.edits));
  }

  send(message: Uint8Array<ArrayBuffer>): void {
    const { ws } = this.provider;
    if (ws && ws.readyState === ws.OPEN) ws.send(message);
  }

  refuse(refusal: Refusal): void {
    this.refusal ??= refusal;
    this.provider.shouldConnect = false;
    // Not from within the provider's own closing.
    queueMicrotask(() => this.provider.disconnect());
    this.changes.emit();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.provider.destroy();
  }

  #readOwnMessages(): void {
    const { messageHandlers } = this.provider;
    const on = (type: number, read: (decoder: Decoder) => void) => {
      messageHandlers[type] = (_encoder, decoder) => {
        read(decoder);
        this.changes.emit();
      };
    };
    on(MESSAGE.hello, (decoder) => {
      this.grant = JSON.parse(readVarString(decoder));
      // Yjs tidies some content by itself, which the server would take for an attempt to write.
      if (this.grant?.role === "view") {
        this.provider.doc.off("update", this.provider._updateHandler);
      }
    });
    on(MESSAGE.trouble, (decoder) => this.trouble = readVarString(decoder));
    on(MESSAGE.saved, (decoder) => {
      this.acknowledged = Math.max(this.acknowledged, readVarUint(decoder));
      this.#malformed = 0;
    });
    on(MESSAGE.outdated, () => this.outdated.emit());
    // The provider takes 30 s without a whole message for a dead connection.
    on(MESSAGE.download, (decoder) => {
      this.provider.wsLastMessageReceived += downloadMs(readVarUint(decoder));
    });
  }

  /** The stock provider sends everyone's presence back to the server, which only drops it. */
  #sendOnlyOwnPresence(): void {
    const { provider } = this, { awareness, _awarenessUpdateHandler: send } = provider;
    awareness.off("update", send);
    awareness.on("update", (change: Record<string, number[]>, origin: unknown) => {
      if (origin !== provider) send(change, origin);
    });
  }

  /** Yjs takes a new id when an update claims its own. The provider would then fail to reconnect. */
  #followClientId(): void {
    const { awareness, doc, ws } = this.provider;
    if (awareness.clientID === doc.clientID) return;
    const state = awareness.getLocalState();
    awareness.setLocalState(null);
    awareness.clientID = doc.clientID;
    awareness.setLocalState(state);
    // A socket speaks for one id.
    ws?.close();
  }

  #edited(): void {
    this.edits++;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.ask();
    }, ASK_MS);
    this.changes.emit();
  }

  #opened(): void {
    const { awareness } = this.provider;
    this.#asked = 0;
    this.trouble = "";
    this.refusal = undefined;
    this.send(Uint8Array.of(MESSAGE.hello));
    // Awareness ignores a state whose clock it has seen, even one that it has since dropped.
    for (const client of awareness.meta.keys()) {
      if (client !== awareness.clientID) awareness.meta.delete(client);
    }
    awareness.setLocalState(awareness.getLocalState());
  }

  #closed(code: number, reason: string): void {
    const status = code - refusalCode(0);
    if (status >= 400 && status < 500) this.refuse(new Refusal(status, reason));
    if (code === CLOSE.tooLarge) this.refuse(tooLarge());
    if (code === CLOSE.malformed && ++this.#malformed >= MALFORMED_TRIES) {
      this.refuse(new Refusal(400, reason));
    }
    this.trouble = reason;
    this.drops.emit(reason);
  }
}
