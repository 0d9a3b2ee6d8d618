// From Tiled's JSON of any age to its current shape.
import { GroutError } from "../../error.ts";
import { parseJson } from "../text.ts";
import { asFields, asList, type Fields, isFields } from "./document.ts";

const MAX_DEPTH = 100;
/** The keys under which records hold other records. */
const NESTED = ["layers", "objects", "tilesets", "tiles", "terrains", "wangsets"];

/** A file's content, with its kind (`map`, `tileset` or `template`) as `type`. */
export function fromJson(text: string): Fields {
  const root = asFields(parseJson(text));
  modernise(root, 0);
  // Old files do not say their kind.
  const type = "layers" in root ? "map" : "tilewidth" in root ? "tileset" : undefined;
  return { ...root, type: root.type ?? type };
}

/** Before Tiled 1.2, tiles were keyed by id and properties by name. */
function modernise(record: Fields, depth: number): void {
  if (depth > MAX_DEPTH) throw new GroutError(`It is nested over ${MAX_DEPTH} deep.`);
  // Other programs write null for what Tiled leaves out.
  for (const key in record) if (record[key] === null) delete record[key];
  if (isFields(record.tiles) || isFields(record.tileproperties)) listTiles(record);
  if (isFields(record.properties)) {
    const types = asFields(record.propertytypes);
    record.properties = Object.entries(record.properties)
      .map(([name, value]) => ({ name, type: ownKey(types, name) ?? typeOfValue(value), value }));
    delete record.propertytypes;
  }
  const children = [...NESTED.flatMap((key) => asList(record[key])), record.objectgroup];
  for (const child of [...children, record.object]) {
    if (isFields(child)) modernise(child, depth + 1);
  }
}

function ownKey(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

function listTiles(tileset: Fields): void {
  const [tiles, properties, types] = ["tiles", "tileproperties", "tilepropertytypes"]
    .map((key) => asFields(tileset[key]));
  tileset.tiles = Object.keys({ ...tiles, ...properties }).map((id) => ({
    ...asFields(tiles[id]),
    id,
    properties: properties[id],
    propertytypes: types[id],
  }));
  delete tileset.tileproperties;
  delete tileset.tilepropertytypes;
}

/** The Tiled type for a value that names none. */
export function typeOfValue(value: unknown): string {
  if (typeof value === "number") return value === (value | 0) ? "int" : "float";
  if (typeof value === "boolean") return "bool";
  return Array.isArray(value) ? "list" : isFields(value) ? "class" : "string";
}
