import { Emitter } from "../../shared/emitter.ts";
import { messageOf } from "../../shared/error.ts";
import type { Person } from "../../shared/sync/listing.ts";
import { CLOSE, MESSAGE, textMessage } from "../../shared/sync/protocol.ts";
import { Refusal, Unreachable } from "../../shared/sync/refusal.ts";
import { lapse, noSuchDocument } from "../access.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { logFailure } from "../log.ts";
import type { Store } from "../store/store.ts";
import { Committer } from "./committer.ts";
import { awarenessMessage, Crowd } from "./crowd.ts";
import { type Hint, Hints } from "./hints.ts";
import type { Peer } from "./peer.ts";
import { Replica } from "./replica.ts";
import { Room, type RoomServices } from "./room.ts";

interface Slot {
  loading: Promise<Room>;
  room?: Room;
  /** Calls of `use` under way. */
  users: number;
  lastUsed: number;
  isTidying: boolean;
  /** After a failure, tidying waits until this time. */
  tidyAfter: number;
}

const BEAT_MS = 1000, BEATS_PER_PING = 2, TIDY_RETRY_MS = 10_000;
/** How long a shutdown waits for a store that does not answer. */
const LAST_COMMIT_MS = 5000;
const RESTARTING = "The server is restarting.";
/** y-websocket drops a connection on which no message comes. */
const KEEP_ALIVE = awarenessMessage([]);

/** The loaded rooms. A room loads on first use, and unloads once it is idle and wholly saved. */
export class Rooms {
  readonly committer: Committer;
  /** Fires with the id of a room that has been unloaded for being idle. */
  readonly unloads: Emitter<string> = new Emitter();

  readonly #store: Store;
  readonly #services: RoomServices;
  readonly #idleMs: number;
  readonly #slots = new Map<string, Slot>();
  /** Also for maps that are loaded only on other servers. */
  readonly #crowds = new Map<string, Crowd>();
  readonly #timer = setInterval(() => this.#beat(), BEAT_MS);
  #beats = 0;
  #isPolling = false;
  #isClosing = false;

  constructor(store: Store, jobs: Jobs, idleMs: number) {
    const committer = this.committer = new Committer(store.log);
    const hints = new Hints(store.channel, (hint) => this.#hear(hint));
    this.#store = store;
    this.#idleMs = idleMs;
    this.#services = { store, jobs, committer, hints, discard: (room) => this.#discard(room) };
    committer.commits.on((ids) => hints.changed(ids));
    committer.troubleChanges.on(() => {
      const message = textMessage(MESSAGE.trouble, committer.trouble);
      for (const peer of this.peers) if (peer.saidHello) peer.send(message);
    });
  }

  get loaded(): Room[] {
    return [...this.#slots.values()].flatMap(({ room }) => room ?? []);
  }

  /** Whether no room is loaded or loading. */
  get isIdle(): boolean {
    return this.#slots.size === 0;
  }

  get peers(): Peer[] {
    return this.loaded.flatMap(({ relay }) => [...relay.peers]);
  }

  present(id: string): Person[] {
    return this.#crowds.get(id)?.people() ?? [];
  }

  /** The room stays loaded while `work` runs. One that fails to load is never made empty. */
  async use<Result>(id: string, work: (room: Room) => Result | Promise<Result>): Promise<Result> {
    if (this.#isClosing) throw new Unreachable(RESTARTING);
    const slot = this.#slots.get(id) ?? this.#open(id);
    slot.users++;
    try {
      return await work(await slot.loading);
    } finally {
      slot.users--;
      slot.lastUsed = Date.now();
    }
  }

  /** Call after changing a document's links, or trashing or deleting it. */
  async accessChanged(id: string): Promise<void> {
    this.#services.hints.changed([id]);
    await this.#refresh([id]);
  }

  /** Saves what it can, says so, and closes every socket. */
  async close(): Promise<void> {
    this.#isClosing = true;
    clearInterval(this.#timer);
    for (const room of this.loaded) room.relay.tick();
    let timer;
    await Promise.race([
      Promise.allSettled(this.loaded.map(({ journal }) => journal.committed())),
      new Promise((resolve) => timer = setTimeout(resolve, LAST_COMMIT_MS)),
    ]);
    clearTimeout(timer);
    for (const room of this.loaded) {
      room.relay.tick();
      room.close(RESTARTING, CLOSE.restarting);
    }
    this.committer.stop();
  }

  #open(id: string): Slot {
    const loading = this.#load(id).then((room) => slot.room = room, (error) => {
      logFailure("loading failed", error, { id });
      this.#slots.delete(id);
      throw error;
    });
    const slot: Slot = { loading, users: 0, lastUsed: Date.now(), isTidying: false, tidyAfter: 0 };
    this.#slots.set(id, slot);
    return slot;
  }

  async #load(id: string): Promise<Room> {
    const info = await this.#store.documents.get(id);
    if (!info) throw noSuchDocument();
    const tail = await this.#store.log.read(id);
    const refuse = (error: unknown): never => {
      throw new Refusal(422, `This map's stored data does not load: ${messageOf(error)}`);
    };
    const replica = await Replica.load(tail).catch(refuse);
    const make = (project?: Room) => {
      try {
        return new Room(info, tail, { replica, crowd: this.#crowd(id), project }, this.#services);
      } catch (error) {
        return refuse(error);
      }
    };
    return info.project ? await this.use(info.project, make) : make();
  }

  #discard(room: Room): void {
    if (this.#slots.get(room.id)?.room === room) this.#slots.delete(room.id);
  }

  #crowd(id: string): Crowd {
    if (!this.#crowds.has(id)) this.#crowds.set(id, new Crowd());
    return this.#crowds.get(id)!;
  }

  #hear(hint: Hint): void {
    // The poll makes up for a failure.
    if ("changed" in hint) return void this.#refresh(hint.changed).catch(() => {});
    this.#crowd(hint.id).hear(hint.sightings);
    this.#slots.get(hint.id)?.room?.relay.cursorWaits();
  }

  /** Brings rooms into line with the store: reads new rows, and cuts off links that have lapsed. */
  async #refresh(ids: string[]): Promise<void> {
    const named = ids.flatMap((id) => this.#slots.get(id)?.room ?? []);
    const rooms = [...new Set(named.flatMap((room) => [room, ...room.maps]))];
    if (rooms.length === 0) return;
    const wanted = [...new Set(rooms.flatMap(({ id, project }) => [id, project?.id ?? id]))];
    // Only these are judged: one who joins meanwhile may hold a link newer than what is read.
    const before = rooms.map(({ relay, journal }) => ({
      peers: [...relay.peers],
      seq: journal.seq,
    }));
    const infos = await this.#store.documents.getMany(wanted);
    const byId = new Map(wanted.map((id, i) => [id, infos[i]]));
    rooms.forEach((room, i) => {
      const document = byId.get(room.id), project = room.project && byId.get(room.project.id);
      if (!document) return room.close(noSuchDocument());
      if (document.seq < before[i].seq) return room.close("The stored map has been replaced.");
      for (const peer of before[i].peers) {
        const refusal = lapse(peer.permit, { document, project });
        if (refusal) peer.close(refusal);
      }
      room.journal.catchUp(document.seq);
    });
  }

  #beat(): void {
    const now = Date.now(), isPingDue = ++this.#beats % BEATS_PER_PING === 0;
    for (const [id, crowd] of this.#crowds) {
      const slot = this.#slots.get(id);
      crowd.forgetSilent(now);
      if (isPingDue) this.#services.hints.sighted(id, crowd.sightings("local"));
      if (slot) slot.room?.relay.cursorWaits();
      else if (crowd.isEmpty) this.#crowds.delete(id);
    }
    for (const peer of isPingDue ? this.peers : []) {
      peer.check(now);
      peer.send(KEEP_ALIVE);
    }
    for (const slot of this.#slots.values()) this.#tidy(slot, now);
    if (!this.#store.channel || this.#isPolling) return;
    this.#isPolling = true;
    this.#refresh([...this.#slots.keys()]).catch(() => {}).finally(() => this.#isPolling = false);
  }

  async #tidy(slot: Slot, now: number): Promise<void> {
    const { room } = slot;
    if (!room) return;
    const isUsed = () => slot.users + room.relay.peers.size + room.maps.size > 0;
    if (isUsed()) slot.lastUsed = now;
    if (slot.isTidying || now < slot.tidyAfter) return;
    const { lastUsed } = slot, resting = !isUsed() && now - lastUsed >= this.#idleMs;
    slot.isTidying = true;
    try {
      await room.tidy(resting);
      if (!resting || isUsed() || slot.lastUsed !== lastUsed || !room.journal.isSaved) return;
      room.close(RESTARTING);
      this.unloads.emit(room.id);
    } catch (error) {
      if (!room.isClosed) logFailure("tidying failed", error, { id: room.id });
      slot.tidyAfter = Date.now() + TIDY_RETRY_MS;
    } finally {
      slot.isTidying = false;
    }
  }
}
