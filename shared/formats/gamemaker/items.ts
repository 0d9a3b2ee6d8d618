// A room's instances and assets as objects.
import { type Id, stableId } from "../../map/id.ts";
import type { InputOf } from "../../map/records/record.ts";
import type { Graphics } from "./graphics.ts";
import type { Project } from "./project.ts";
import * as schemas from "./schemas.ts";
import type { RoomItem } from "./schemas.ts";

type Properties = NonNullable<InputOf<"objects">["properties"]>;

/** Changes when an object is moved, turned or renamed, which an export to the room cannot do. */
export function placement(
  { name, x, y, rotation }: Pick<InputOf<"objects">, "name" | "x" | "y" | "rotation">,
): string {
  return [name, x, y, rotation].join();
}

/** Its picture, or else a point at its origin. The type names its object, sprite or sequence. */
export async function objectOfItem(
  graphics: Graphics,
  item: RoomItem,
  layer: Id,
  number: number,
): Promise<InputOf<"objects">> {
  const { name, x, y, objectId, resourceType } = item, { project } = graphics;
  const resource = objectId ?? item.spriteId ?? item.sequenceId ?? item.particleSystemId;
  const type = resource ? await project.nameOf(objectId ? "objects" : "sprites", resource) : "";
  const object = {
    ...{ name, layer, number, type, x, y },
    id: stableId("gamemaker", "item", number),
    // GameMaker's angles run anticlockwise.
    rotation: 0 - item.rotation,
    visible: !item.ignore,
    properties: [...builtInVariables(item), ...await ownVariables(project, item)],
    ...await graphics.pictureOf(item),
  };
  return { ...object, extra: { gamemaker: { resourceType, placement: placement(object) } } };
}

/** Named as GML names them, so that a loader can set them on an instance. */
function builtInVariables({ scaleX, scaleY, imageIndex, text }: RoomItem): Properties {
  const numbers: [string, number, number][] = [
    ["image_xscale", scaleX, 1],
    ["image_yscale", scaleY, 1],
    ["image_index", imageIndex, 0],
  ];
  return [
    ...numbers.filter(([, value, usual]) => value !== usual)
      .map(([name, value]) => ({ name, type: "number" as const, value })),
    ...typeof text === "string" ? [{ name: "text", value: text }] : [],
  ];
}

async function ownVariables(project: Project, item: RoomItem): Promise<Properties> {
  const variables: Properties = [];
  for (const { propertyId, objectId, value } of item.properties) {
    if (!propertyId) continue;
    let name = typeof propertyId === "string" ? propertyId : propertyId.name;
    const owner = objectId ?? item.objectId;
    if (typeof propertyId === "string" && owner) {
      const object = await project.load("objects", owner, schemas.object);
      name = object?.fields.properties.find(({ id }) => id === propertyId)?.varName ?? name;
    }
    variables.push({ name, ...typed(value) });
  }
  return variables;
}

/** A room holds each variable as GML source. */
function typed(source: string): Pick<Properties[number], "type" | "value"> {
  if (/^-?\d{1,15}(\.\d+)?$/.test(source)) return { type: "number", value: Number(source) };
  if (/^(true|false)$/i.test(source)) return { type: "boolean", value: /^t/i.test(source) };
  return { type: "text", value: source };
}
