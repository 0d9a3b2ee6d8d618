import { Worker } from "node:worker_threads";
import { Emitter } from "../../shared/emitter.ts";
import { GroutError } from "../../shared/error.ts";
import { LIMITS } from "../../shared/limits.ts";
import { Unreachable } from "../../shared/sync/refusal.ts";
import { Calls } from "../calls.ts";
import { workerUrl } from "../install/own-files.ts";
import type { ImageOwner, Images } from "../store/images.ts";
import type { JobFunctions, ParentFunctions } from "./worker.ts";

/** A map has one job under way at a time, so whatever is asked of it leaves a worker for the rest. */
const WORKERS = 2;
/** An idle worker is ended, which gives its memory back. */
const IDLE_MS = 20_000;

/** One worker, started when it is first needed. */
class Runner {
  readonly #images: Images;
  readonly #rests: Emitter;
  #running: { worker: Worker; calls: Calls<JobFunctions> } | undefined;
  #owner: ImageOwner | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(images: Images, rests: Emitter) {
    this.#images = images;
    this.#rests = rests;
  }

  async run<Result>(owner: ImageOwner | undefined, job: Job<Result>): Promise<Result> {
    this.#owner = owner;
    this.#stopAfter(LIMITS.jobSeconds * 1000);
    try {
      return await job((this.#running ??= this.#start()).calls);
    } finally {
      this.#stopAfter(IDLE_MS);
    }
  }

  stop(cause: Error): void {
    clearTimeout(this.#timer);
    this.#running?.calls.failAll(cause);
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#rests.emit();
  }

  #start(): { worker: Worker; calls: Calls<JobFunctions> } {
    const resourceLimits = { maxOldGenerationSizeMb: LIMITS.jobHeapMegabytes };
    const worker = new Worker(workerUrl("jobs"), { resourceLimits });
    const ours: ParentFunctions = {
      image: (hash) => this.#images.get(this.#owner!, hash),
      outOfMemory: () =>
        this.stop(new GroutError("That takes more memory than the server allows.")),
    };
    worker.on("error", (error: Error & { code?: string }) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") ours.outOfMemory();
      else this.stop(error);
    });
    return { worker, calls: new Calls(worker, ours) };
  }

  #stopAfter(delay: number): void {
    clearTimeout(this.#timer);
    const message = `That takes longer than the server allows (${LIMITS.jobSeconds} s).`;
    this.#timer = setTimeout(() => this.stop(new GroutError(message)), delay);
  }
}

type Job<Result> = (calls: Calls<JobFunctions>) => Promise<Result>;

/** Runs the functions of `worker.ts`, each in its turn. */
export class Jobs {
  /** Fires when a worker has ended. */
  readonly rests: Emitter = new Emitter();
  readonly #all: Runner[];
  readonly #free: Runner[];
  readonly #waiting: ((runner: Runner) => void)[] = [];
  /** By map: how many jobs it has, and the end of the last. */
  readonly #queues = new Map<string | undefined, { length: number; end: Promise<unknown> }>();
  #isClosed = false;

  constructor(images: Images) {
    this.#all = Array.from({ length: WORKERS }, () => new Runner(images, this.rests));
    this.#free = [...this.#all];
  }

  /** The job can read `owner`'s images. Load its input inside it, so that waiting costs no memory. */
  async run<Result>(job: Job<Result>, owner?: ImageOwner): Promise<Result> {
    const queue = this.#queues.get(owner?.id) ?? { length: 0, end: Promise.resolve() };
    if (queue.length > LIMITS.waitingJobs) {
      throw new Unreachable("The server has too much work waiting. Try again shortly.");
    }
    const result = queue.end.then(() => this.#runOnAny(job, owner));
    queue.end = result.catch(() => {});
    queue.length++;
    this.#queues.set(owner?.id, queue);
    try {
      return await result;
    } finally {
      if (--queue.length === 0) this.#queues.delete(owner?.id);
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const runner of this.#all) runner.stop(restarting());
  }

  async #runOnAny<Result>(job: Job<Result>, owner?: ImageOwner): Promise<Result> {
    const runner = this.#free.pop() ??
      await new Promise<Runner>((take) => this.#waiting.push(take));
    try {
      if (this.#isClosed) throw restarting();
      return await runner.run(owner, job);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(runner);
      else this.#free.push(runner);
    }
  }
}

function restarting(): Unreachable {
  return new Unreachable("The server is restarting.");
}
