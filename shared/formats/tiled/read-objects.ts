// Objects, with their templates applied.
import { GroutError } from "../../error.ts";
import type { Id } from "../../map/id.ts";
import type { InputOf } from "../../map/records/record.ts";
import { relativePath, resolvePath } from "../paths.ts";
import * as tiled from "./document.ts";
import { keeping, type TiledObject, without } from "./document.ts";
import { GID_NUMBER } from "./gids.ts";
import { parseNamed } from "./parse.ts";
import { objectId, readProperties } from "./properties.ts";
import { GidRanges } from "./read-cells.ts";
import type { Tilesets } from "./read-tileset.ts";
import { OUTLINE_KEYS, readOutline, SHAPE_KEYS } from "./shapes.ts";
import { type Template, withRebasedFiles } from "./template.ts";

const MAX_NUMBER = 2 ** 31 - 1;

/** Reads the objects of all of a map's layers together, as their numbers must not clash. */
export async function readObjects(
  placed: { object: TiledObject; layer: Id }[],
  tilesets: Tilesets,
  ranges: GidRanges,
): Promise<{ objects: InputOf<"objects">[]; templates: Template[] }> {
  const templates = new Map<string, Template | undefined>();
  const stated = new Set(placed.map(({ object }) => object.id)), used = new Set<number>([0]);
  const objects: InputOf<"objects">[] = [];
  let spare = 1;
  for (const { object: own, layer } of placed) {
    const { path: file } = tilesets.input;
    const path = own.template && relativePath(file, resolvePath(file, own.template));
    if (path && !templates.has(path)) templates.set(path, await readTemplate(path, tilesets));
    const template = path ? templates.get(path) : undefined;
    const object = template ? instance(template.object, own) : own;

    // Old files number no objects.
    let number = own.id ?? 0;
    if (used.has(number) || number > MAX_NUMBER) {
      while (stated.has(spare)) spare++;
      number = spare++;
    }
    used.add(number);
    const rest = without(
      object,
      ...["id", "name", "type", "class", "gid", "visible", "properties", ...OUTLINE_KEYS],
    );
    const tile = tileOf(own, ranges) ?? template?.tile;
    objects.push({
      ...readOutline(object),
      ...tile && { shape: "tile", ...tile },
      id: objectId(number),
      number,
      layer,
      name: object.name,
      type: object.type || object.class,
      visible: object.visible,
      properties: readProperties(object.properties),
      extra: keeping({ ...rest, template: path || undefined }),
    });
  }
  return { objects, templates: [...templates.values()].flatMap((template) => template ?? []) };
}

function tileOf({ gid = 0 }: TiledObject, ranges: GidRanges): Template["tile"] {
  if ((gid & GID_NUMBER) === 0) return undefined;
  const { source, data } = ranges.cell(gid >>> 0);
  return { tileset: source, data };
}

async function readTemplate(path: string, tilesets: Tilesets): Promise<Template | undefined> {
  const { input } = tilesets, file = resolvePath(input.path, path);
  const bytes = await input.find(file);
  if (!bytes) {
    return void input.note(
      `The template ${path} is missing, so its objects have only their own values.`,
    );
  }
  const { object, tileset } = await parseNamed(bytes, path, "template", tiled.template);
  if (object.gid && !tileset) throw new GroutError(`${path}: It has a tile but no tileset.`);
  const ranges = tileset
    ? [{ firstgid: tileset.firstgid ?? 1, id: await tilesets.add(tileset, file) }]
    : [];
  const fields = without(object, "id", "gid", "x", "y", "class") as TiledObject;
  if (object.class) fields.type ||= object.class;
  return {
    path,
    object: withRebasedFiles(fields, (named) => relativePath(input.path, resolvePath(file, named))),
    tile: tileOf(object, new GidRanges(ranges, false)),
  };
}

/** As in Tiled, an empty name, type or size is no override. */
function instance(template: TiledObject, own: TiledObject): TiledObject {
  const hasShape = SHAPE_KEYS.some((key) => own[key]);
  const properties = [...template.properties ?? [], ...own.properties ?? []];
  return {
    ...hasShape ? without(template, ...SHAPE_KEYS) : template,
    ...without(own),
    name: own.name || template.name,
    type: own.type || own.class || template.type,
    width: own.width || template.width,
    height: own.height || template.height,
    properties: [...new Map(properties.map((property) => [property.name, property])).values()],
  };
}
