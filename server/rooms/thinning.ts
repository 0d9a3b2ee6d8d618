import type { Version } from "../../shared/sync/listing.ts";

const MINUTE = 60_000, HOUR = 60 * MINUTE, DAY = 24 * HOUR;

/** Up to each age, one version is kept for each span. */
const SPANS = [[HOUR, MINUTE], [2 * DAY, HOUR], [60 * DAY, DAY], [Infinity, 7 * DAY]];
/** Those made before a sweeping change all stay for this long, up to this many. */
const MARKED_AGE = 30 * DAY, MARKED_COUNT = 200;

/** The versions to remove from a list that is newest first, each with the next one that stays. */
export function thinOut(versions: Version[], now: number): { id: string; heir: string }[] {
  const filled = new Set<string>(), removals = [];
  let heir = "", marked = 0;
  for (const { id, time, name, reason } of versions) {
    const [, span] = SPANS.find(([age]) => now - time < age)!;
    const slot = `${span}/${Math.floor(time / span)}`;
    const isMarked = reason !== "" && now - time < MARKED_AGE && marked++ < MARKED_COUNT;
    const isFirst = id === versions.at(-1)!.id;
    if (name || isMarked || isFirst || !filled.has(slot)) heir = id;
    else removals.push({ id, heir });
    filled.add(slot);
  }
  return removals;
}
