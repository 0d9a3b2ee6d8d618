import * as fc from "fast-check";

// The same cases on every run. GROUT_SEED and GROUT_RUNS try others.
fc.configureGlobal({
  seed: Number(Deno.env.get("GROUT_SEED") ?? 1),
  numRuns: Number(Deno.env.get("GROUT_RUNS") ?? 100),
});
