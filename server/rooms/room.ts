import { LIMITS } from "../../shared/limits.ts";
import type { MapDocument } from "../../shared/map/map-document.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { logFailure } from "../log.ts";
import { counts } from "../metrics.ts";
import type { DocumentInfo } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import type { LogTail } from "../store/update-log.ts";
import { Archivist } from "./archivist.ts";
import { type Rejection, tooManyItems } from "./check-update.ts";
import type { Committer } from "./committer.ts";
import type { Crowd } from "./crowd.ts";
import type { Hints } from "./hints.ts";
import { Journal } from "./journal.ts";
import { applyAll } from "./load-doc.ts";
import type { Peer } from "./peer.ts";
import { Relay } from "./relay.ts";
import type { Change, Replica } from "./replica.ts";
import { allKeys, refreshCopies, sharedKeysChanged, shareEdits, type TableKey } from "./sharing.ts";

export interface RoomServices {
  store: Store;
  jobs: Jobs;
  committer: Committer;
  hints: Hints;
  /** The room is of no more use. */
  discard(room: Room): void;
}

interface Incoming {
  sender: Peer;
  update: Uint8Array;
}

/** Chunks compacted in one go: a few milliseconds' work. */
const COMPACTION_SLICE = 64;
const QUIET_MS = 5000;
/** Another server may have made a version since, so a contributor is noted again this often. */
const CREDIT_EVERY_MS = 10_000;

/** A loaded map or project: its document, its sockets, and its way to the store. */
export class Room {
  readonly id: string;
  readonly replica: Replica;
  readonly journal: Journal;
  readonly archivist: Archivist;
  readonly relay: Relay;
  readonly crowd: Crowd;
  readonly project: Room | undefined;
  /** A project's loaded maps. */
  readonly maps: Set<Room> = new Set();
  isClosed = false;

  readonly #services: RoomServices;
  readonly #asking = new Set<Peer>();
  readonly #credited = new WeakMap<Peer, number>();
  #inbox: Incoming[] = [];
  /** When a socket here last edited, if that is not all compacted yet. */
  #lastEdit: number | undefined;
  /** No fewer than the document's items, so that they are seldom counted. */
  #mostItems = Infinity;

  constructor(
    info: DocumentInfo,
    tail: LogTail,
    { replica, crowd, project }: { replica: Replica; crowd: Crowd; project: Room | undefined },
    services: RoomServices,
  ) {
    const { store, jobs, committer, hints } = this.#services = services;
    this.id = info.id;
    this.crowd = crowd;
    this.project = project;
    this.replica = replica;
    this.journal = new Journal(info.id, tail, store.log, committer, {
      name: () => info.kind === "map" ? this.replica.map.settings.name : null,
      apply: (updates) => this.#takeLogged(updates),
      fail: (error) => this.close(error),
    });
    this.archivist = new Archivist(info, this.replica, this.journal, store, jobs);
    this.relay = new Relay(crowd, {
      gather: () => this.#guarded(() => this.#gather()),
      sighted: (sightings) => hints.sighted(info.id, sightings),
    });
    if (project) this.#refreshCopies(allKeys(project.replica.doc, this.replica.doc));
    project?.maps.add(this);
  }

  leave(peer: Peer): void {
    this.relay.peers.delete(peer);
    // Its name is still needed for the edits that it sent last.
    if (this.#inbox.length > 0) this.relay.tick();
    this.crowd.leave(peer);
    this.relay.cursorWaits();
  }

  take(sender: Peer, update: Uint8Array): void {
    counts.updates++;
    // A full map still opens, and an editor's handshake is an update too.
    const refusal = addsContent(update) && this.#refusalOf(update);
    if (refusal) return sender.close(refusal);
    this.#inbox.push({ sender, update });
    this.relay.updateWaits(sender);
  }

  /** Answers `peer.asked` once all that it has sent is on disk. */
  acknowledge(peer: Peer): void {
    if (this.#inbox.length > 0) return void this.#asking.add(peer);
    const { asked } = peer;
    if (asked === undefined || !peer.isHeard || !peer.isOpen) return;
    peer.asked = undefined;
    this.journal.committed().then(() => this.relay.acknowledge(peer, asked), () => {});
  }

  /** An edit by the server itself. */
  edit(change: (map: MapDocument) => void): void {
    const withoutUndo = (map: MapDocument) => map.history.without(() => change(map));
    this.#publish(this.replica.change((map) => map.doc.transact(() => withoutUndo(map))));
  }

  /** Keeps a version with everything received so far. */
  keepVersion(label: { name?: string; reason?: string }): Promise<string> {
    this.relay.tick();
    return this.archivist.keep(label);
  }

  /** The work that can wait: compacting once it is quiet, versions, checkpoints. */
  async tidy(resting: boolean): Promise<void> {
    const isQuiet = () => resting || Date.now() - this.#lastEdit! > QUIET_MS;
    while (this.#lastEdit !== undefined && isQuiet() && !this.isClosed) {
      if (!this.#compact("all")) this.#lastEdit = undefined;
      this.relay.updateWaits();
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (resting) await this.journal.committed();
    await this.archivist.tidy(resting);
  }

  /** Whoever comes back gets a new room, and sends it again whatever this one had not saved. */
  close(error: unknown, code?: number): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#inbox = [];
    this.relay.stop();
    for (const peer of this.relay.peers) peer.close(error, code);
    for (const map of this.maps) map.close(error, code);
    this.project?.maps.delete(this);
    this.#services.discard(this);
  }

  #refusalOf({ length }: Uint8Array): Refusal | undefined {
    if (this.replica.bytes + length > LIMITS.documentBytes) {
      return new Refusal(
        413,
        `This map has reached the limit of ${LIMITS.documentBytes >> 20} MB.`,
      );
    }
    if (this.#mostItems > LIMITS.documentItems) this.#mostItems = this.replica.countItems();
    if (this.#mostItems > LIMITS.documentItems) {
      return tooManyItems("This map holds", LIMITS.documentItems);
    }
  }

  /** A bug costs this room its connections, and other rooms nothing. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      logFailure("room failed", error, { id: this.id });
      this.close("The server had a fault.");
    }
  }

  #gather(): void {
    const inbox = this.#inbox;
    if (inbox.length === 0) return;
    this.#inbox = [];
    // In a project, what happens to a shared record depends on who wrote to it.
    const mayShare = ({ sender }: Incoming) => sender.permit.through !== "own";
    if (!this.project) this.#apply(inbox, false);
    else {
      this.#apply(inbox.filter(mayShare), true);
      this.#apply(inbox.filter((incoming) => !mayShare(incoming)), false);
    }
    this.#compact("due");
    for (const peer of this.#asking) this.acknowledge(peer);
    this.#asking.clear();
  }

  #apply(batch: Incoming[], mayShare: boolean): void {
    if (batch.length === 0) return;
    const rejected = new Map<Peer, Rejection>(), changes = this.replica.receive(batch, rejected);
    for (const [peer, rejection] of rejected) {
      if (rejection instanceof Refusal) peer.close(rejection);
      else peer.closeForMalformed("an edit");
    }
    if (changes.length === 0) return;
    const [{ sender }] = batch, now = this.#lastEdit = Date.now();
    // Applying an update can delete more than it says, but its author has done the same.
    this.#publish(changes, batch.every((each) => each.sender === sender) ? sender : undefined);
    for (const { sender, update } of batch) if (addsContent(update)) this.#credit(sender, now);
    const keys = this.project ? changes.flatMap((each) => sharedKeysChanged(each.transaction)) : [];
    if (keys.length === 0) return;
    if (!mayShare) return this.#refreshCopies(keys);
    this.project!.edit(({ doc }) => shareEdits(this.replica.map, doc, keys));
    // After a crash, someone with less right could be the first to send this again, and void it.
    this.relay.holdUntil(this.journal.committed());
  }

  #credit(peer: Peer, now: number): void {
    const last = this.#credited.get(peer) ?? 0, { lastVersion } = this.archivist;
    if (last > lastVersion && now - last < CREDIT_EVERY_MS) return;
    const name = this.crowd.nameOf(peer), time = Math.max(now, lastVersion + 1);
    this.#credited.set(peer, time);
    if (name) this.journal.contributors.push({ name, time });
  }

  #compact(which: "due" | "all"): boolean {
    const { grid } = this.replica.map;
    let more = false;
    for (
      const { update } of this.replica.change(() => more = grid.compact(which, COMPACTION_SLICE))
    ) {
      this.relay.add(update);
      this.journal.add(update, false);
    }
    return more;
  }

  #publish(changes: Change[], author?: Peer): void {
    for (const { update } of changes) this.journal.add(update, true);
    this.#spread(changes, author);
  }

  #takeLogged(updates: Uint8Array[]): void {
    const changes = this.replica.change(({ doc }) => applyAll(doc, updates));
    this.journal.edits += changes.length;
    this.#spread(changes);
  }

  #spread(changes: Change[], author?: Peer): void {
    for (const { update, transaction } of changes) {
      this.#mostItems += update.length;
      this.relay.add(update, author);
      for (const map of this.maps) map.#refreshCopies(sharedKeysChanged(transaction));
    }
    if (changes.length > 0) this.relay.updateWaits();
  }

  #refreshCopies(keys: TableKey[]): void {
    this.#publish(
      this.replica.change((map) => refreshCopies(this.project!.replica.doc, map, keys)),
    );
  }
}

/** An update starts with the number of writers whose content it holds. */
export function addsContent(update: Uint8Array): boolean {
  return update[0] !== 0;
}
