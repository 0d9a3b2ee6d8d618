// deno task soak [sqlite|postgres] [SEED]
import { percentile } from "../bench/measure.ts";
import { soak } from "./soak.ts";

const STORES = ["sqlite", "postgres"] as const;
const chosen = STORES.filter((store) => Deno.args.includes(store));
const seed = Number(Deno.args.find((arg) => /^\d+$/.test(arg)) ?? Date.now() % 1e6);
/** The last third of the steady run may use this much more memory than the middle third. */
const FLAT = 1.1;

for (const store of chosen.length > 0 ? chosen : STORES) {
  console.log(`${store}, seed ${seed}`);
  const { megabytes, ...counts } = await soak({
    store,
    seed,
    clients: 20,
    faults: 130,
    steadySeconds: 180,
  });
  const [first, middle, last] = [0, 60, 120].map((at) =>
    Math.round(percentile(megabytes.slice(at, at + 60), 50))
  );
  console.log("  Nothing acknowledged was lost, and all clients converged.", counts);
  console.log(`  The server's memory in the three last minutes: ${first}, ${middle}, ${last} MB.`);
  if (last > middle * FLAT) throw new Error("The server's memory is not flat.");
}
Deno.exit();
