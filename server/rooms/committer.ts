import { setImmediate } from "node:timers";
import { Emitter } from "../../shared/emitter.ts";
import { messageOf } from "../../shared/error.ts";
import { log, logFailure } from "../log.ts";
import { counts } from "../metrics.ts";
import type { Addition, UpdateLog } from "../store/update-log.ts";

/** Something with updates to commit. */
export interface Source {
  /** All that is not committed yet. */
  unsaved(): Addition;
  /** `seq` is undefined if the document has been deleted, or has lost rows. */
  saved(addition: Addition, seq: number | undefined): void;
}

/** A commit waits this many times as long as the last took, so a busy server commits in bulk. */
const REST_RATIO = 20, LONGEST_REST_MS = 100;
const RETRY_MS = 500;

/** Commits every room's updates together, and keeps trying until that works. */
export class Committer {
  /** Why the last commit failed, or empty. */
  trouble = "";
  readonly troubleChanges: Emitter = new Emitter();
  /** Fires after each commit, with the documents in it. */
  readonly commits: Emitter<string[]> = new Emitter();

  readonly #log: UpdateLog;
  readonly #waiting = new Set<Source>();
  #isRunning = false;
  #isStopped = false;

  constructor(log: UpdateLog) {
    this.#log = log;
  }

  /** Sources added in one turn of the event loop are committed together, or not at all. */
  add(source: Source): void {
    this.#waiting.add(source);
    if (this.#isRunning) return;
    this.#isRunning = true;
    setImmediate(() => this.#run());
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #run(): Promise<void> {
    while (this.#waiting.size > 0 && !this.#isStopped) {
      const rest = await this.#commit();
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    this.#isRunning = false;
  }

  /** Returns how long to wait before the next. */
  async #commit(): Promise<number> {
    const sources = [...this.#waiting], additions = sources.map((source) => source.unsaved());
    this.#waiting.clear();
    const start = performance.now();
    let numbers: Map<string, number>;
    try {
      numbers = await this.#log.append(additions);
    } catch (error) {
      counts.commit_failures++;
      if (!this.trouble) logFailure("saving failed", error);
      for (const source of sources) this.#waiting.add(source);
      this.#setTrouble(messageOf(error));
      return RETRY_MS;
    }
    const took = performance.now() - start;
    counts.commits++;
    counts.commit_seconds += took / 1000;
    if (this.trouble) log("info", "saving works again");
    this.#setTrouble("");
    sources.forEach((source, i) => source.saved(additions[i], numbers.get(additions[i].id)));
    this.commits.emit([...numbers.keys()]);
    // Updates that gathered during the last rest are a stream, and more will follow.
    const isStream = additions.some(({ updates }) => updates.length > 1);
    return isStream ? LONGEST_REST_MS : Math.min(LONGEST_REST_MS, REST_RATIO * took);
  }

  #setTrouble(trouble: string): void {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.troubleChanges.emit();
  }
}
