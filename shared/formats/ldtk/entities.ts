// Entities as objects, their definitions as object types, and fields as properties.
import { type Id, stableId } from "../../map/id.ts";
import type { Json, Property } from "../../map/records/fields.ts";
import type { InputOf } from "../../map/records/record.ts";
import type { Entity, EntityDefinition, Field, Project } from "./schemas.ts";
import type { Sheets } from "./sheets.ts";

const TYPES = new Map<string, [Property["type"], Json]>([
  ["Int", ["number", 0]],
  ["Float", ["number", 0]],
  ["Bool", ["boolean", false]],
  ["String", ["text", ""]],
  ["Multilines", ["text", ""]],
  ["FilePath", ["text", ""]],
  ["Color", ["colour", "#000000"]],
  ["EntityRef", ["object", 0]],
]);

export function entityId(iid: string): Id {
  return stableId("ldtk", "entity", iid);
}

/** A field as it is when nothing has been set. Lists, points and tiles are kept as they are. */
function blankProperty({ defs }: Project, name: string, ldtkType: string): Property {
  const enumName = /^(?:Local|Extern)Enum\.(.*)/.exec(ldtkType)?.[1];
  const options = [...defs.enums, ...defs.externalEnums]
    .find(({ identifier }) => identifier === enumName)?.values.map(({ id }) => id) ?? [];
  const [type, value] = TYPES.get(ldtkType) ??
    (enumName ? ["enum", ""] : ["other", ldtkType.startsWith("Array") ? [] : null]);
  return { name, type, value, options, extra: { ldtk: { type: ldtkType } } };
}

/** `inLevel` has the iids of the level's entities. A reference to any other stays as LDtk has it. */
export function propertiesOf(
  project: Project,
  fields: Field[],
  inLevel: ReadonlySet<string>,
): Property[] {
  return fields.map(({ __identifier, __type, __value: value }) => {
    const blank = blankProperty(project, __identifier, __type);
    if (blank.type === "object") {
      const { entityIid } = Object(value);
      if (inLevel.has(entityIid)) return { ...blank, value: entityId(entityIid) };
      return value === null ? blank : { ...blank, type: "other", value };
    }
    // No number stands for null, but the empty text does.
    if (value === null && blank.value === "") return blank;
    return { ...blank, value, type: typeof value === typeof blank.value ? blank.type : "other" };
  });
}

function shapeOf(definition?: EntityDefinition): "ellipse" | "rectangle" {
  return definition?.renderMode === "Ellipse" ? "ellipse" : "rectangle";
}

/** The object's x, y is the entity's top-left corner. */
export function objectOf(
  project: Project,
  entity: Entity,
  inLevel: ReadonlySet<string>,
): Omit<InputOf<"objects">, "id"> {
  const { __identifier: type, __pivot: pivot, px, iid } = entity;
  const definition = project.defs.entities.find(({ identifier }) => identifier === type);
  const width = entity.width ?? definition?.width ?? 0;
  const height = entity.height ?? definition?.height ?? 0;
  return {
    ...{ type, width, height, shape: shapeOf(definition) },
    x: px[0] - pivot[0] * width,
    y: px[1] - pivot[1] * height,
    properties: propertiesOf(project, entity.fieldInstances, inLevel),
    extra: { ldtk: { iid, pivot } },
  };
}

export function objectTypesOf(project: Project, sheets: Sheets): InputOf<"objectTypes">[] {
  return project.defs.entities.map((definition) => {
    const { identifier: name, width, height, color, tags, tileRect: rect } = definition;
    const sheet = rect && sheets.byUid.get(rect.tilesetUid);
    const icon = rect && sheet?.tileset.image?.path
      ? sheet.find({ x: rect.x, y: rect.y, width: rect.w, height: rect.h })
      : undefined;
    return {
      ...{ name, width, height, colour: color ?? undefined, shape: shapeOf(definition) },
      id: stableId("ldtk", project.iid, "type", name),
      tileset: icon?.tileset,
      data: icon?.id,
      properties: definition.fieldDefs.map(({ identifier, __type, defaultOverride }) => {
        const blank = blankProperty(project, identifier, __type);
        let [value] = defaultOverride?.params ?? [];
        if (blank.type === "colour" && typeof value === "number") {
          value = `#${(value & 0xffffff).toString(16).padStart(6, "0")}`;
        }
        return typeof value === typeof blank.value ? { ...blank, value } : blank;
      }),
      extra: { ldtk: { tags } },
    };
  });
}
