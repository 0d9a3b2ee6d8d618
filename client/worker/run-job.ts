import { GroutError } from "../../shared/error.ts";
import type { JobInput, JobName, JobResult, Reply, Report } from "./jobs.ts";

const WORKER_URL = "worker/main.js";
/** After this long without work, the spare worker gives its memory back. */
const IDLE_MS = 30_000;

let spare: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined;

function takeWorker(): Worker {
  const worker = spare?.worker ?? new Worker(WORKER_URL, { type: "module" });
  clearTimeout(spare?.timer);
  spare = undefined;
  return worker;
}

function keepWorker(worker: Worker): void {
  if (spare) worker.terminate();
  else spare = { worker, timer: setTimeout(() => takeWorker().terminate(), IDLE_MS) };
}

/** Runs one of `JOBS` off the main thread. Aborting stops it at once, wherever it is. */
export function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  { signal, report, transfer = [] }: {
    signal?: AbortSignal;
    report?: Report;
    transfer?: Transferable[];
  } = {},
): Promise<JobResult<Name>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = takeWorker();
    const fail = (error: unknown) => {
      signal?.removeEventListener("abort", abort);
      worker.terminate();
      reject(error);
    };
    const abort = () => fail(signal!.reason);
    signal?.addEventListener("abort", abort);
    worker.onerror = () =>
      fail(new GroutError("Part of the editor could not be loaded. Is the server reachable?"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return report?.(data.progress);
      if ("failure" in data) return fail(new (data.isForUser ? GroutError : Error)(data.failure));
      signal?.removeEventListener("abort", abort);
      keepWorker(worker);
      resolve(data.result as JobResult<Name>);
    };
    worker.postMessage({ name, input }, transfer);
  });
}
