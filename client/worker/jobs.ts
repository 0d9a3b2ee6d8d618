// Work that is too slow for the main thread. A job takes and gives plain data, and loads on demand.
import type { Hints } from "../../shared/autotile/recognise.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";

/** Says how much is done, from 0 to 1. */
export type Report = (fraction: number) => void;

export const JOBS = {
  recognise: () =>
    import("../../shared/autotile/recognise.ts").then(
      ({ recognise }) => ({ pixels, hints }: { pixels: Pixels; hints?: Hints }) =>
        recognise(pixels, hints),
    ),
  exportFiles: () => import("./export-job.ts").then(({ exportFiles }) => exportFiles),
  readFiles: () => import("./import-jobs.ts").then(({ readFiles }) => readFiles),
  uploadFiles: () => import("./import-jobs.ts").then(({ uploadFiles }) => uploadFiles),
  readOneMap: () => import("./import-jobs.ts").then(({ readOneMap }) => readOneMap),
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<typeof JOBS[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;

export type Reply =
  | { progress: number }
  | { result: unknown }
  | { failure: string; isForUser: boolean };
