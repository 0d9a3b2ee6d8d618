import { expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { soak } from "./soak.ts";

test.for(["sqlite", "postgres"])(
  "a short soak on %s loses nothing",
  { timeout: 300_000 },
  async (store, { skip }) => {
    skip(store === "postgres" && lacks("initdb"));
    const { kills, acknowledged } = await soak({ store, seed: 1, clients: 6, faults: 8 });
    expect(kills).toBeGreaterThan(1);
    expect(acknowledged).toBeGreaterThan(100);
  },
);
