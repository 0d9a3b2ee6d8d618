import { createDecoder, readVarUint } from "lib0/decoding";
import { writeVarString, writeVarUint } from "lib0/encoding";
import { encoded } from "../../shared/encoded.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Person } from "../../shared/sync/listing.ts";
import { readPresence } from "../../shared/sync/presence.ts";
import { bytesMessage, MESSAGE } from "../../shared/sync/protocol.ts";
import type { Peer } from "./peer.ts";
import { readBytes } from "./read-bytes.ts";

/** One client's awareness state, as JSON. */
export type Sighting = [client: number, clock: number, json: string];

interface Member {
  clock: number;
  json: string;
  /** Its socket here, or when another server last spoke of it. */
  source: Peer | number;
}

interface Unread {
  client: number;
  clock: number;
  bytes: Uint8Array;
}

const GONE = "null";
/** Servers repeat who is with them several times in this while, so silence means a server died. */
const HEARSAY_MS = 10_000;
const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function awarenessMessage(sightings: Sighting[]): Uint8Array {
  const update = encoded((encoder) => {
    writeVarUint(encoder, sightings.length);
    for (const [client, clock, json] of sightings) {
      writeVarUint(encoder, client);
      writeVarUint(encoder, clock);
      writeVarString(encoder, json);
    }
  });
  return bytesMessage(MESSAGE.awareness, update);
}

/** Who is in a map, on this server and on others. */
export class Crowd {
  readonly #members = new Map<number, Member>();
  /** What has changed and not been passed on, each with whether it happened here. */
  readonly #news = new Map<number, { sighting: Sighting; isLocal: boolean }>();
  /** Each socket's latest state. Many are replaced before they go out, and so are never parsed. */
  readonly #unread = new Map<Peer, Unread>();

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  get hasNews(): boolean {
    return this.#news.size + this.#unread.size > 0;
  }

  /** The stock client echoes everyone's state, so only a socket's own counts. Throws if malformed. */
  receive(peer: Peer, update: Uint8Array): void {
    const decoder = createDecoder(update);
    for (let count = readVarUint(decoder); count > 0; count--) {
      const client = readVarUint(decoder), clock = readVarUint(decoder);
      const bytes = readBytes(decoder);
      if (client !== (peer.client ?? client) || bytes.length > LIMITS.presenceBytes) continue;
      if (!Number.isSafeInteger(client) || !Number.isSafeInteger(clock)) continue;
      if (peer.client === undefined) this.#read(peer, { client, clock, bytes });
      else if (clock >= (this.#unread.get(peer)?.clock ?? 0)) {
        this.#unread.set(peer, { client, clock, bytes });
      }
    }
  }

  hear(sightings: Sighting[]): void {
    for (const sighting of sightings) {
      const [client, clock, json] = sighting, known = this.#members.get(client);
      const isRepeat = known?.clock === clock && typeof known.source === "number";
      if (isRepeat && json !== GONE) known.source = Date.now();
      else if (isRepeat || clock > (known?.clock ?? -1)) this.#note(sighting, Date.now());
    }
  }

  leave(peer: Peer): void {
    this.#unread.delete(peer);
    const member = this.#members.get(peer.client!);
    if (member?.source === peer) this.#note([peer.client!, member.clock, GONE], peer);
  }

  forgetSilent(now: number): void {
    for (const [client, { clock, source }] of this.#members) {
      if (typeof source === "number" && now - source > HEARSAY_MS) {
        this.#note([client, clock, GONE], source);
      }
    }
  }

  takeNews(): { all: Sighting[]; local: Sighting[] } {
    this.#readAll();
    const all: Sighting[] = [], local: Sighting[] = [];
    for (const { sighting, isLocal } of this.#news.values()) {
      all.push(sighting);
      if (isLocal) local.push(sighting);
    }
    this.#news.clear();
    return { all, local };
  }

  sightings(which: "all" | "local"): Sighting[] {
    this.#readAll();
    return [...this.#members].filter(([, { source }]) =>
      which === "all" || typeof source === "object"
    )
      .map(([client, { clock, json }]) => [client, clock, json]);
  }

  /** Those with a name or a cursor: a script that only reads has neither. */
  people(): Person[] {
    return this.sightings("all").map(([, , json]) => readPresence(JSON.parse(json)))
      .filter(({ name, cursor }) => name || cursor).map(({ name, colour }) => ({ name, colour }));
  }

  nameOf({ client }: Peer): string {
    this.#readAll();
    return readPresence(JSON.parse(this.#members.get(client!)?.json ?? GONE)).name;
  }

  #readAll(): void {
    for (const [peer, unread] of this.#unread) {
      try {
        this.#read(peer, unread);
      } catch {
        peer.closeForMalformed("a message");
      }
    }
    this.#unread.clear();
  }

  #read(peer: Peer, { client, clock, bytes }: Unread): void {
    const json = text.decode(bytes), state = JSON.parse(json);
    if (typeof state !== "object" || !this.#maySpeakFor(peer, client, clock, state)) return;
    peer.client = client;
    this.#note([client, clock, state ? json : GONE], peer);
  }

  /** A client may come back, by the same link, before its old socket is known to be dead. */
  #maySpeakFor(peer: Peer, client: number, clock: number, state: object | null): boolean {
    const known = this.#members.get(client);
    if (!known) return state !== null;
    if (known.source === peer) return clock > known.clock || clock === known.clock && !state;
    return clock > known.clock &&
      (typeof known.source === "number" || known.source.permit.secret === peer.permit.secret);
  }

  #note(sighting: Sighting, source: Member["source"]): void {
    const [client, clock, json] = sighting;
    if (json === GONE) this.#members.delete(client);
    else this.#members.set(client, { clock, json, source });
    this.#news.set(client, { sighting, isLocal: typeof source === "object" });
  }
}
