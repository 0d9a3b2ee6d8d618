import { Buffer } from "node:buffer";
import { savedMessage, SYNC, syncParts } from "../../shared/sync/protocol.ts";
import { awarenessMessage, type Crowd, type Sighting } from "./crowd.ts";
import { frame, type Message, type Peer } from "./peer.ts";
import { TickLength } from "./tick-length.ts";

const CURSOR_TICK_MS = 50;
const tickLength = new TickLength();
/** A room is busy while three people have painted within this time. */
const BUSY_MS = 100;
const NOTHING = frame([]);

export interface RelayHooks {
  /** Applies what has been gathered, which calls `add`. */
  gather(): void;
  sighted(local: Sighting[]): void;
}

/** When a room's updates and cursors go out. Each tick is framed once, and is one write a socket. */
export class Relay {
  readonly peers: Set<Peer> = new Set();

  readonly #crowd: Crowd;
  readonly #hooks: RelayHooks;
  readonly #outbox: { message: Message; author: Peer | undefined }[] = [];
  readonly #saved = new Map<Peer, number>();
  /** The last two to paint, latest first. */
  #painters: { peer: Peer; time: number }[] = [];
  #busyUntil = 0;
  #lastTick = -Infinity;
  #lastCursors = -Infinity;
  #due = Infinity;
  #holds = 0;
  #isStopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(crowd: Crowd, hooks: RelayHooks) {
    this.#crowd = crowd;
    this.#hooks = hooks;
  }

  /** Queues an update for everyone but its `author`, who made all of it. */
  add(update: Uint8Array, author?: Peer): void {
    this.#outbox.push({ message: syncParts(SYNC.update, update), author });
  }

  /** Tells a peer that a number is saved. A write costs the same however little it holds. */
  acknowledge(peer: Peer, number: number): void {
    this.#saved.set(peer, number);
    this.updateWaits();
  }

  /** Asks for a tick: at once in a quiet room, and otherwise when the next is due. */
  updateWaits(painter?: Peer): void {
    const now = performance.now(), [last, before] = this.#painters;
    if (painter && painter === last?.peer) last.time = now;
    else if (painter) {
      if (before && before.peer !== painter && now - before.time < BUSY_MS) {
        this.#busyUntil = now + BUSY_MS;
      }
      this.#painters = [{ peer: painter, time: now }, last];
    }
    this.#tickAt(now < this.#busyUntil ? this.#lastTick + tickLength.for(this, now) : now, now);
  }

  cursorWaits(): void {
    const now = performance.now();
    // In a busy room it rides with an update, if one comes in time.
    const slack = now < this.#busyUntil ? tickLength.for(this, now) : 0;
    if (this.#crowd.hasNews) this.#tickAt(this.#lastCursors + CURSOR_TICK_MS + slack, now);
  }

  /** Keeps updates back until something has happened. */
  holdUntil(event: Promise<unknown>): void {
    this.#holds++;
    event.catch(() => {}).then(() => {
      this.#holds--;
      this.updateWaits();
    });
  }

  tick(): void {
    if (this.#isStopped) return;
    clearTimeout(this.#timer);
    // What `gather` adds goes out in this tick, and asks for no other.
    this.#due = -Infinity;
    this.#hooks.gather();
    this.#due = Infinity;
    const now = performance.now(), outbox = this.#holds > 0 ? [] : this.#outbox.splice(0);
    if (outbox.length > 0) this.#lastTick = now;
    const cursors = this.#takeCursors(now);
    const framed = (except?: Peer) =>
      frame([
        ...outbox.filter(({ author }) => !except || author !== except).map(({ message }) =>
          message
        ),
        ...cursors,
      ]);
    const author = outbox[0]?.author, frames = framed();
    for (const peer of frames.length > 0 ? this.peers : this.#saved.keys()) {
      let own = !peer.hasDocument ? NOTHING : peer === author ? framed(peer) : frames;
      const saved = this.#saved.get(peer);
      if (saved !== undefined) own = Buffer.concat([own, frame([savedMessage(saved)])]);
      if (own.length > 0) peer.write(own);
    }
    this.#saved.clear();
    this.cursorWaits();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #takeCursors(now: number): Uint8Array[] {
    // Timers can fire a little early.
    if (!this.#crowd.hasNews || now < this.#lastCursors + CURSOR_TICK_MS - 2) return [];
    this.#lastCursors = now;
    const { all, local } = this.#crowd.takeNews();
    this.#hooks.sighted(local);
    const isOwnNews = this.peers.size === 1 && local.length === all.length &&
      all.every(([client]) => client === [...this.peers][0].client);
    return isOwnNews ? [] : [awarenessMessage(all)];
  }

  #tickAt(time: number, now: number): void {
    if (Math.max(time, now) >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = Math.max(time, now);
    // A microtask runs after the other messages that arrived in the same read.
    if (time <= now) queueMicrotask(() => this.tick());
    else this.#timer = setTimeout(() => this.tick(), time - now);
  }
}
