import type { MapObject } from "./records/schemas.ts";

/** Numbers from here on are given only to settle a clash, so counting up never reaches them. */
const SETTLED = 1_000_000_000;

export function highestObjectNumber(everMade: readonly MapObject[]): number {
  return everMade.reduce((top, { number }) => number < SETTLED && number > top ? number : top, 0);
}

/**
 * Two people who place objects at once give them the same number. The lower id keeps it, and the
 * other gets one made from its id, which no later object can shift.
 */
export function withUniqueNumbers(
  objects: readonly MapObject[],
  everMade: readonly MapObject[],
): MapObject[] {
  const owners = new Map<number, number>();
  for (const { number, id } of everMade) owners.set(number, Math.min(id, owners.get(number) ?? id));
  return objects.map((object) =>
    object.number !== 0 && owners.get(object.number) === object.id
      ? object
      : { ...object, number: SETTLED + object.id % SETTLED }
  );
}
