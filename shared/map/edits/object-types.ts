// Keeps objects in step with their type, which they know by name and have copied their look from.
import type { MapDocument } from "../map-document.ts";
import type { Property } from "../records/fields.ts";
import type { MapObject, ObjectType } from "../records/schemas.ts";
import { spotOf, withSpotAt } from "./object-geometry.ts";
import { changeObjects } from "./objects.ts";
import type { Write } from "./patches.ts";

/** An object takes each of these from its type for as long as it has not set its own. */
const LOOKS = [["tileset", "data"], ["width", "height"], ["shape"]] as const;
const FOLLOWED = ["name", ...LOOKS.flat()] as const;

function formerNames({ extra }: Property): unknown[] {
  const names = (extra.grout as { formerNames?: unknown } | null | undefined)?.formerNames;
  return Array.isArray(names) ? names : [];
}

/** A renamed field remembers its old names, as a project's other maps may catch up much later. */
export function renamedField(old: Property, field: Property): Property {
  if (old.name === field.name) return field;
  const names = [...new Set([...formerNames(old), old.name])] as string[];
  return { ...field, extra: { ...field.extra, grout: { formerNames: names } } };
}

/** From old name to new. Where the project's edit has been undone, that is the other way round. */
function renamedFields(before: ObjectType, now: ObjectType): Map<string, string> {
  const only = (one: ObjectType, other: ObjectType) =>
    one.properties.filter(({ name }) => !other.properties.some((field) => field.name === name));
  const added = only(now, before);
  return new Map(
    only(before, now).flatMap((old) => {
      const field = added.find((field) =>
        formerNames(field).includes(old.name) || formerNames(old).includes(field.name)
      );
      return field ? [[old.name, field.name]] : [];
    }),
  );
}

function lookOf(type: ObjectType): ObjectType {
  return type.shape === "point" ? { ...type, width: 0, height: 0 } : type;
}

function following(
  object: MapObject,
  before: ObjectType,
  now: ObjectType,
  names: Map<string, string>,
): MapObject {
  const properties = object.properties.map((own) => {
    const name = names.get(own.name), isTaken = object.properties.some((it) => it.name === name);
    return name === undefined || isTaken ? own : { ...own, name };
  });
  const changed = { ...object, type: now.name, properties }, [was, is] = [before, now].map(lookOf);
  if (object.shape !== before.shape) return changed;
  for (const fields of LOOKS) {
    if (fields.some((field) => object[field] !== was[field])) continue;
    for (const field of fields) Object.assign(changed, { [field]: is[field] });
  }
  return changed;
}

/** Call after a change to the object types, with the list as it was. */
export function followTypes(map: MapDocument, types: readonly ObjectType[]): void {
  map.edit(() => followingWrites(map, types).forEach((write) => write()));
}

/** The same, an object at a time. Each write takes its object as it is by then. */
export function followingWrites(map: MapDocument, types: readonly ObjectType[]): Write[] {
  const { objects, objectTypes } = map.records, { viewOfCells: view } = map;
  const byType = Map.groupBy(objects.all, ({ type }) => type);
  return types.flatMap((before) => {
    const now = objectTypes.get(before.id);
    if (!now || !before.name) return [];
    const names = renamedFields(before, now);
    if (names.size === 0 && FOLLOWED.every((field) => before[field] === now[field])) return [];
    return (byType.get(before.name) ?? []).map(({ id }) => () => {
      const object = objects.get(id);
      if (object?.type !== before.name) return;
      const followed = following(object, before, now, names);
      // Each shape measures from another corner.
      const placed = followed.shape === object.shape
        ? followed
        : withSpotAt(view, followed, spotOf(view, object));
      changeObjects(map, [object], [placed]);
    });
  });
}
