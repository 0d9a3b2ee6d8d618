// Edits to many objects at once, each one transaction and one undo step.
import { dequal } from "dequal";
import { type Id, randomId } from "../id.ts";
import type { MapDocument } from "../map-document.ts";
import { findById, ordersAt } from "../records/record.ts";
import type { MapObject } from "../records/schemas.ts";

/** Writes just the fields in which they differ, so a teammate's edit to another field stays. */
export function changeObjects(
  map: MapDocument,
  before: readonly MapObject[],
  after: readonly MapObject[],
): void {
  map.edit(() =>
    after.forEach((object, i) => {
      const changes = Object.entries(object)
        .filter(([field, value]) => !dequal(value, before[i][field as keyof MapObject]));
      if (changes.length > 0) map.records.objects.update(object.id, Object.fromEntries(changes));
    })
  );
}

/** With new ids. References among them follow, and those to objects that `others` lacks go. */
export function copiesOf(objects: readonly MapObject[], others: readonly MapObject[]): MapObject[] {
  const ids = new Map(objects.map(({ id }) => [id, randomId()]));
  const follow = (id: Id) => ids.get(id) ?? findById(others, id)?.id ?? 0;
  return objects.map((object) => ({
    ...object,
    id: ids.get(object.id)!,
    properties: object.properties.map((property) =>
      property.type === "object" ? { ...property, value: follow(Number(property.value)) } : property
    ),
  }));
}

/** Adds objects on top, each with a number of its own. */
export function addObjects(map: MapDocument, objects: readonly MapObject[]): void {
  map.edit(() => {
    for (const { order: _order, ...object } of objects) {
      map.records.objects.add({ ...object, number: map.takeObjectNumber() });
    }
  });
}

export function removeObjects(map: MapDocument, objects: readonly MapObject[]): void {
  map.edit(() => objects.forEach(({ id }) => map.records.objects.remove(id)));
}

export type Arrangement = "front" | "forward" | "backward" | "back";

/**
 * The objects whose order changes when some are moved among the others of their layer, as they would
 * be. The moved ones keep their own order.
 */
export function arranged(
  objects: readonly MapObject[],
  ids: ReadonlySet<Id>,
  how: Arrangement,
): MapObject[] {
  return [...Map.groupBy(objects, ({ layer }) => layer).values()].flatMap((siblings) => {
    const moved = siblings.filter(({ id }) => ids.has(id));
    const rest = siblings.filter(({ id }) => !ids.has(id));
    if (moved.length === 0) return [];
    const lowest = siblings.indexOf(moved[0]);
    const highest = siblings.indexOf(moved.at(-1)!) - moved.length + 1;
    const wanted = { front: Infinity, forward: highest + 1, backward: lowest - 1, back: 0 }[how];
    const position = Math.max(0, Math.min(rest.length, wanted));
    if (position === lowest && position === highest) return [];
    const orders = ordersAt(rest, position, moved.length);
    if (orders) return moved.map((object, at) => ({ ...object, order: orders[at] }));
    return [...rest.slice(0, position), ...moved, ...rest.slice(position)]
      .map((object, order) => ({ ...object, order }));
  });
}
