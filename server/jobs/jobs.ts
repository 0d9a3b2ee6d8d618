import { Worker } from "node:worker_threads";
import { GroutError } from "../../shared/error.ts";
import { LIMITS } from "../../shared/limits.ts";
import { Unreachable } from "../../shared/sync/refusal.ts";
import { Calls } from "../calls.ts";
import { workerUrl } from "../install/own-files.ts";
import type { ImageOwner, Images } from "../store/images.ts";
import type { JobFunctions, ParentFunctions } from "./worker.ts";

/** Two, so that one long export does not hold up everything else. */
const WORKERS = 2;
/** An idle worker is ended, which gives its memory back. */
const IDLE_MS = 20_000;
const HEAP_MB = 2048;

/** One worker, started when it is first needed. */
class Runner {
  readonly #images: Images;
  #running: { worker: Worker; calls: Calls<JobFunctions> } | undefined;
  #owner: ImageOwner | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(images: Images) {
    this.#images = images;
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
  }

  #start(): { worker: Worker; calls: Calls<JobFunctions> } {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
    const worker = new Worker(workerUrl("jobs"), { resourceLimits });
    const ours: ParentFunctions = { image: (hash) => this.#images.get(this.#owner!, hash) };
    worker.on("error", (error: Error) => this.stop(error));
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
  readonly #all: Runner[];
  readonly #free: Runner[];
  readonly #waiting: ((runner: Runner) => void)[] = [];

  constructor(images: Images) {
    this.#all = Array.from({ length: WORKERS }, () => new Runner(images));
    this.#free = [...this.#all];
  }

  /** The job can read `owner`'s images. Load its input inside it, so that waiting costs no memory. */
  async run<Result>(job: Job<Result>, owner?: ImageOwner): Promise<Result> {
    if (this.#waiting.length >= LIMITS.waitingJobs) {
      throw new Unreachable("The server has too much work waiting. Try again shortly.");
    }
    const runner = this.#free.pop() ??
      await new Promise<Runner>((take) => this.#waiting.push(take));
    try {
      return await runner.run(owner, job);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(runner);
      else this.#free.push(runner);
    }
  }

  close(): void {
    this.#waiting.length = 0;
    for (const runner of this.#all) runner.stop(new Unreachable("The server is restarting."));
  }
}
