import { expect } from "vitest";
import { GroutError } from "../../shared/error.ts";
import type { ReadResult } from "../../shared/formats/format.ts";
import { summarise } from "../../shared/formats/summary.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { seededRandom } from "./random.ts";

const ODD_VALUES = ["null", "-1", "0", "0.5", "1e99", "99999999", "[]", "{}", '"x"', "true"];

/** Reading a damaged file must give maps that open whole, or a message for the user. */
export async function isRefused(reading: Promise<ReadResult>) {
  const result = await reading.catch((error) => {
    if (!(error instanceof GroutError)) throw error;
  });
  for (const map of result?.maps ?? []) {
    expect(summarise(TileMap.from(map).snapshot())).toEqual(summarise(map.snapshot));
  }
  return !result;
}

/** Damages a file in seeded ways, and reads each. */
export async function readMutations(
  bytes: Uint8Array,
  read: (bytes: Uint8Array) => Promise<ReadResult>,
  runs = 300,
) {
  runs = Number(Deno.env.get("GROUT_RUNS") ?? runs);
  const next = seededRandom(bytes.length), text = new TextDecoder().decode(bytes);
  const values = [...text.matchAll(/(?<=[:,[]\s*)(-?[\d.]+|"[^"]*"(?!:)|null|true|false)/g)];
  let refused = 0;
  for (let run = 0; run < runs; run++) {
    let changed = bytes.slice(0, run % 8 === 0 ? next(bytes.length) : undefined);
    if (run % 8 === 1 || values.length === 0) changed[next(changed.length)] = next(256);
    else if (run % 8 > 1) {
      const { index, 0: old } = values[next(values.length)];
      const value = ODD_VALUES[next(ODD_VALUES.length)];
      changed = new TextEncoder().encode(
        text.slice(0, index) + value + text.slice(index + old.length),
      );
    }
    if (await isRefused(read(changed))) refused++;
  }
  return { refused };
}
