import type { WebsocketProvider } from "y-websocket";
import type * as Y from "yjs";
import { Emitter } from "../emitter.ts";
import { GroutError } from "../error.ts";
import { AgelessDoc } from "../map/ageless-doc.ts";
import { applySnapshot } from "../map/apply-snapshot.ts";
import type { Id } from "../map/id.ts";
import type { RecordKind } from "../map/records/record.ts";
import { imageHashes, type Snapshot } from "../map/snapshot.ts";
import { TileMap } from "../map/tile-map.ts";
import { Connection } from "./connection.ts";
import type { Link, Role } from "./link.ts";
import { type Presence, readPresence } from "./presence.ts";
import { type Grant, MESSAGE, textMessage } from "./protocol.ts";
import { type Refusal, Unreachable } from "./refusal.ts";
import { type ImageCache, ServerImages } from "./server-images.ts";
import { changedKeys, idOfKey, isShared, SHARED_KINDS } from "./shared-records.ts";
import { sweepsCells, sweepsRecords } from "./sweeping.ts";

export interface Status {
  state: "saved" | "saving" | "offline" | "refused";
  /** For the user: why it was refused, or what keeps the server from saving. Often empty. */
  reason: string;
}

/** What lets a map open while its server is down. */
export interface LocalCopy {
  /** Holds what was kept. Whatever of it the server lacks is sent. */
  doc?: Y.Doc;
  /** `map.grant` as it last was. */
  grant?: Grant;
  images?: ImageCache;
}

/** Large edits this close together share the version before the first. */
const SWEEP_GAP_MS = 30_000;

/** A map on a server. Edits apply at once, and are sent until the server has saved them. */
export class LiveMap extends TileMap {
  declare readonly images: ServerImages;
  readonly link: Link;
  /** Fires when `status`, `grant` or `hasUnsavedEdits` changes. */
  readonly statusChanges: Emitter<Status> = new Emitter();
  /** Fires when `teammates` changes. */
  readonly presenceChanges: Emitter = new Emitter();
  /** Fires if a viewer shows edits that the server has lost. Open the map again to drop them. */
  readonly outdated: Emitter;
  status: Status = { state: "offline", reason: "" };

  readonly #connection: Connection;
  readonly #progress = new Emitter();
  readonly #presences = new WeakMap<object, Presence & { client: number }>();
  #announced = "";
  #lastSweep = -Infinity;
  #mayHoldMore: boolean;
  #closed = false;

  /** Returns at once: wait for `synced()`, or work on a local copy in the meantime. */
  constructor(link: Link, { doc = new AgelessDoc(), grant, images }: LocalCopy = {}) {
    if (link.kind !== "map") throw new GroutError("This link is to a project, not to one map.");
    super(doc, new ServerImages(link, images));
    this.link = link;
    const connection = this.#connection = new Connection(link, doc);
    connection.grant = grant;
    this.outdated = connection.outdated;
    this.#mayHoldMore = connection.edits > 0;
    this.provider.on("status", ({ status }) => status === "connected" && this.#resendImages());
    connection.changes.on(() => this.#update());
    this.images.changes.on(() => this.#update());
    this.images.refusals.on((refusal) => connection.refuse(refusal));
    this.provider.awareness.on("change", (_change: unknown, origin: unknown) => {
      if (origin !== "local") this.presenceChanges.emit();
    });
    this.#markSweepingEdits();
    this.#update();
  }

  get provider(): WebsocketProvider {
    return this.#connection.provider;
  }

  /** Until the server or a local copy has said otherwise, it can only view. */
  get grant(): Grant {
    return this.#connection.grant ?? { role: "view", project: null };
  }

  get role(): Role {
    return this.grant.role;
  }

  /** Set while `status.state` is "refused". */
  get refusal(): Refusal | undefined {
    return this.#connection.refusal;
  }

  get hasUnsavedEdits(): boolean {
    const { edits, acknowledged } = this.#connection;
    return !this.readOnly && acknowledged < edits || this.images.sending.size > 0;
  }

  /** Everyone else in the map, each with their Yjs client id. Who has not changed keeps identity. */
  get teammates(): (Presence & { client: number })[] {
    const { states, clientID } = this.provider.awareness;
    return [...states].filter(([client]) => client !== clientID).map(([client, state]) => {
      if (!this.#presences.has(state)) {
        this.#presences.set(state, { ...readPresence(state), client });
      }
      return this.#presences.get(state)!;
    });
  }

  /** Resolves once the server's map has arrived. Rejects if this try at connecting fails. */
  synced(): Promise<void> {
    return new Promise((resolve, reject) => {
      const stop = this.#connection.drops.on((reason) => {
        const unreachable = `The server at ${this.link.server} cannot be reached.`;
        reject(this.refusal ?? new Unreachable(reason || unreachable));
      });
      this.#until(() => this.provider.synced).then(resolve, reject).finally(stop);
    });
  }

  /** Waits while offline. Rejects if the edits can no longer be delivered. */
  override saved(): Promise<void> {
    const connection = this.#connection, { edits } = connection;
    connection.ask();
    const { sending } = this.images;
    let images = [...sending];
    return this.#until(() => {
      // Reconnecting may show that earlier edits still lack their images.
      if (!this.provider.synced) images = [...sending];
      return (this.readOnly || connection.acknowledged >= edits) &&
        !images.some((image) => sending.has(image));
    });
  }

  setPresence(changes: Partial<Presence>): void {
    const { awareness } = this.provider;
    awareness.setLocalState({ ...awareness.getLocalState(), ...changes });
  }

  override moveCursor(x: number, y: number): void {
    this.setPresence({ cursor: { x, y } });
  }

  /** Has the server keep the map as it is, just before an edit. `reason` shows in the history. */
  markVersion(reason: string): void {
    this.#lastSweep = Date.now();
    this.#connection.send(textMessage(MESSAGE.version, reason));
  }

  /** Makes the map equal to a version, as one ordinary edit. What a project shares stays as it is. */
  restore(snapshot: Snapshot): void {
    this.assertEditable();
    this.markVersion("Before restoring");
    applySnapshot(this, snapshot, (kind, id) => this.isShared(kind, id));
  }

  /** Whether a record is its project's. Only a link to the project edits those. */
  isShared(kind: RecordKind, id: Id): boolean {
    return isShared(this.doc, kind, id);
  }

  override edit<Result>(change: () => Result): Result {
    return super.edit(() => {
      const result = change();
      if (!this.grant.project && this.doc.getMap("shared").size > 0) this.#assertNothingShared();
      return result;
    });
  }

  override close(): void {
    this.#closed = true;
    this.images.close();
    this.#connection.close();
    this.#progress.emit();
    super.close();
  }

  #assertNothingShared(): void {
    const touchesShared = this.doc.transact((transaction) =>
      SHARED_KINDS.some((kind) =>
        changedKeys(transaction, kind).some((key) => this.isShared(kind, idOfKey(key)))
      )
    );
    if (touchesShared) {
      throw new GroutError("That is shared by the whole project: only a project link changes it.");
    }
  }

  /** These events come before a transaction's update is sent, so the version is made first. */
  #markSweepingEdits(): void {
    let mayMark = false;
    const mark = () => {
      mayMark = false;
      this.markVersion("Before a large change");
    };
    this.doc.on("beforeObserverCalls", (transaction) => {
      mayMark = transaction.local && Date.now() - this.#lastSweep > SWEEP_GAP_MS;
      if (mayMark && sweepsRecords(transaction)) mark();
    });
    this.cellChanges.on((changes) =>
      mayMark && sweepsCells(changes, this.settings.bounds) && mark()
    );
  }

  /** On each connection but a fresh map's first, this client may hold what the server does not. */
  #resendImages(): void {
    if (this.#mayHoldMore && !this.readOnly) this.images.resend([...imageHashes(this.view)]);
    this.#mayHoldMore = true;
  }

  #until(holds: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (holds()) resolve();
        else if (this.refusal) reject(this.refusal);
        else if (this.#closed) {
          reject(new GroutError("The map was closed before the server answered."));
        } else return;
        stop();
      };
      const stop = this.#progress.on(check);
      check();
    });
  }

  #update(): void {
    if (this.#closed) return;
    this.readOnly = this.role === "view";
    const { refusal, hasUnsavedEdits, provider } = this;
    const online = hasUnsavedEdits ? "saving" : "saved";
    const state = refusal ? "refused" : provider.synced ? online : "offline";
    const reason = refusal?.message ?? this.#connection.trouble;
    const summary = [state, reason, hasUnsavedEdits, this.role, this.grant.project].join();
    this.#progress.emit();
    if (summary === this.#announced) return;
    this.#announced = summary;
    this.statusChanges.emit(this.status = { state, reason });
  }
}
