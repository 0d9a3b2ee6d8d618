import { Unreachable } from "../../shared/sync/refusal.ts";
import type { Addition, Contributor, LogTail, UpdateLog } from "../store/update-log.ts";
import type { Committer, Source } from "./committer.ts";

export interface JournalHooks {
  /** The map's name now. A project's is not in its document. */
  name(): string | null;
  /** Takes in what other servers have logged. */
  apply(updates: Uint8Array[]): void;
  /** The room no longer matches the store. */
  fail(error: unknown): void;
}

/** A room's side of its document's log: what it has yet to commit, and how far it has read. */
export class Journal implements Source {
  /** The room holds every row up to this one. */
  seq: number;
  /** Rows since the last checkpoint. */
  rows: number;
  /** Counts the edits made here or read from the log. Compaction here is not one. */
  edits = 0;
  /** Those to note with the next commit. */
  readonly contributors: Contributor[] = [];

  readonly #id: string;
  readonly #log: UpdateLog;
  readonly #committer: Committer;
  readonly #hooks: JournalHooks;
  readonly #unsaved: { update: Uint8Array; isEdit: boolean }[] = [];
  #savedCount = 0;
  #waiters: { count: number; resolve(): void; reject(error: unknown): void }[] = [];
  #wanted = 0;
  #reading: Promise<void> | undefined;
  #failure: unknown;

  constructor(
    id: string,
    tail: LogTail,
    log: UpdateLog,
    committer: Committer,
    hooks: JournalHooks,
  ) {
    this.#id = id;
    this.seq = tail.seq;
    this.rows = tail.rows;
    this.#log = log;
    this.#committer = committer;
    this.#hooks = hooks;
  }

  get isSaved(): boolean {
    return this.#unsaved.length === 0;
  }

  add(update: Uint8Array, isEdit: boolean): void {
    if (this.#failure) return;
    this.#unsaved.push({ update, isEdit });
    if (isEdit) this.edits++;
    this.#committer.add(this);
  }

  /** Resolves once everything added so far is on disk. */
  committed(): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure);
    if (this.isSaved) return Promise.resolve();
    const count = this.#savedCount + this.#unsaved.length;
    return new Promise((resolve, reject) => this.#waiters.push({ count, resolve, reject }));
  }

  unsaved(): Addition {
    const edit = this.#unsaved.some(({ isEdit }) => isEdit)
      ? { name: this.#hooks.name(), contributors: [...this.contributors] }
      : undefined;
    const updates = this.#unsaved.map(({ update }) => update);
    return { id: this.#id, after: this.seq, updates, edit };
  }

  saved({ updates, edit }: Addition, seq: number | undefined): void {
    if (seq === undefined) return this.#fail(new Unreachable("The stored map has been replaced."));
    this.#unsaved.splice(0, updates.length);
    this.#savedCount += updates.length;
    this.contributors.splice(0, edit?.contributors.length ?? 0);
    this.rows++;
    if (seq === this.seq + 1) this.seq = seq;
    else this.catchUp(seq);
    while (this.#waiters[0]?.count <= this.#savedCount) this.#waiters.shift()!.resolve();
  }

  /** Reads the log, which is known to reach this row. */
  catchUp(seq: number): Promise<void> {
    if (seq <= this.seq) return Promise.resolve();
    this.#wanted = Math.max(this.#wanted, seq);
    return this.#reading ??= this.#read();
  }

  async #read(): Promise<void> {
    try {
      while (this.seq < this.#wanted) {
        this.#wanted = 0;
        const tail = await this.#log.read(this.#id, this.seq);
        this.#hooks.apply(tail.updates);
        this.rows += tail.rows;
        this.seq = Math.max(this.seq, tail.seq);
      }
    } catch (error) {
      // While the database is away, the next poll tries again.
      if (!(error instanceof Unreachable)) this.#fail(error);
    } finally {
      this.#reading = undefined;
    }
  }

  #fail(error: unknown): void {
    this.#failure = error;
    for (const { reject } of this.#waiters.splice(0)) reject(error);
    this.#hooks.fail(error);
  }
}
