import { dequal } from "dequal";
import * as v from "valibot";
import { INDEX_BITS, ORIENTATION_BITS } from "../../map/cells/cell.ts";
import { findById } from "../../map/records/record.ts";
import type { MapObject } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import { objectProperties } from "../../map/snapshot.ts";
import { extensionOf, isSafePath, relativePath, resolvePath, safeName, stemOf } from "../paths.ts";
import { asFields, asList, type Fields, kept, template as schema, without } from "./document.ts";
import { gidOf } from "./gids.ts";
import { fingerprint } from "./parse.ts";
import { SHAPE_KEYS, writeOutline } from "./shapes.ts";
import { type Template, withRebasedFiles } from "./template.ts";
import type { Numbering } from "./write-gids.ts";
import type { Writing } from "./writing.ts";

/** What the objects of a template inherit, and the path by which they name it. */
type PlacedTemplates = Map<unknown, { path: string; inherited: Fields } | null>;

const UNSET = { name: "", type: "", width: 0, height: 0, rotation: 0, visible: true };

/** Returns what writes one object. `origin` is taken off its place. */
export async function objectWriter(
  writing: Writing,
  numbering: Numbering,
  origin: Point,
): Promise<(object: MapObject) => Fields> {
  const { map, output } = writing, templates = await placeTemplates(writing, numbering);
  return (object) => {
    const { template: path, ...rest } = kept(object), { number, name, type, visible } = object;
    const fields = without({
      ...{ id: number, name, type },
      gid: object.shape === "tile" ? tileGid(writing, numbering, object) : undefined,
      ...writeOutline({ ...object, x: object.x - origin.x, y: object.y - origin.y }),
      visible,
      ...object.shape === "rectangle" ? rest : without(rest, ...SHAPE_KEYS),
      properties: writing.properties(objectProperties(map, object)),
    });
    if (path === undefined) return fields;
    // A template that was missing on import is still named, for Tiled to find.
    const template = templates.has(path) ? templates.get(path) : { path, inherited: UNSET };
    const own = template && overrides(fields, template.inherited);
    if (own) return { id: number, template: template.path, ...own };
    output.note(`Objects of the template ${path} are written in full, with no link to it.`);
    return fields;
  };
}

function tileGid(
  { map }: Writing,
  numbering: Numbering,
  { tileset: id, data }: NonNullable<Template["tile"]>,
): number | undefined {
  const tileset = findById(map.tilesets, id);
  const number = tileset && numbering.number(tileset, data & INDEX_BITS);
  return number ? gidOf(number | data & ORIENTATION_BITS) : undefined;
}

/** What an object must say besides its template. Null if it lacks what the template has. */
function overrides(object: Fields, inherited: Fields): Fields | null {
  const properties = asList(object.properties), base = asList(inherited.properties);
  const cannotBeUnset = ["name", "type", "width", "height", "gid", ...SHAPE_KEYS];
  if (cannotBeUnset.some((key) => inherited[key] && !object[key])) return null;
  if (base.some(({ name }) => !properties.some((own) => own.name === name))) return null;
  const same = Object.keys(object).filter((key) => dequal(object[key], inherited[key]));
  // Tiled takes a size only whole.
  const size = same.includes("width") && same.includes("height")
    ? {}
    : { width: object.width, height: object.height };
  const own = properties.filter((own) => !base.some((other) => dequal(own, other)));
  return { ...without(object, ...same), ...size, properties: own.length > 0 ? own : undefined };
}

/** Grout edits no template, so one that is already there is left as it is. */
async function placeTemplates(writing: Writing, numbering: Numbering): Promise<PlacedTemplates> {
  const { map, output, syntax } = writing, placed: PlacedTemplates = new Map();
  const used = new Set(map.objects.map((object) => kept(object).template));
  for (const stored of asList(kept(map.settings).templates).filter(({ path }) => used.has(path))) {
    const parsed = v.safeParse(schema, stored), wanted = String(stored.path);
    const tile = stored.tile ? asFields(stored.tile) as Template["tile"] : undefined;
    const tileset = tile && numbering.placed.get(tile.tileset);
    const gid = tile && tileGid(writing, numbering, tile);
    placed.set(wanted, null);
    // Phaser does not read templates, and a template's tileset must have a file.
    if (syntax === "json" || !parsed.success || (tile && !(tileset?.source && gid))) continue;

    const { object } = parsed.output, inherited = { ...UNSET, ...object, gid };
    const exists = async (path: string) =>
      await output.existing.read(resolvePath(output.path, path)) !== undefined;
    const hasOwnTileset = !tile || tileset!.source === findById(map.tilesets, tile.tileset)!.path;
    if (await exists(wanted)) {
      if (hasOwnTileset) placed.set(wanted, { path: wanted, inherited });
      continue;
    }
    const isJson = extensionOf(wanted) === "tj";
    const path = isSafePath(wanted) && (isJson || extensionOf(wanted) === "tx")
      ? wanted
      : `${safeName(stemOf(wanted))}-${fingerprint(stored).toString(16)}.${isJson ? "tj" : "tx"}`;
    const file = {
      type: "template",
      tileset: tileset && { firstgid: 1, source: relativePath(path, tileset.source!) },
      object: {
        ...withRebasedFiles(object, (named) => relativePath(path, named)),
        gid: gid && gid - tileset!.firstgid + 1,
      },
    };
    const content = writing.print(file, isJson ? "json" : "xml");
    placed.set(wanted, { path: output.add(path, content), inherited });
  }
  return placed;
}
