// Where Grout's own files are: among its source, or beside the bundle that an install runs.

export const IS_BUNDLED: boolean = import.meta.url.endsWith(".js");

/** The server's workers, by their paths in `server/`. Each is bundled by itself. */
export const WORKERS = { jobs: "jobs/worker.ts", sqlite: "store/sqlite-worker.ts" } as const;

export function workerUrl(name: keyof typeof WORKERS): URL {
  return new URL(IS_BUNDLED ? `./${name}-worker.js` : `../${WORKERS[name]}`, import.meta.url);
}

/** The files that a browser loads: in a bundle all of them, and otherwise those that need no build. */
export const STATIC_FOLDER: URL = new URL(
  IS_BUNDLED ? "./static" : "../../static",
  import.meta.url,
);
