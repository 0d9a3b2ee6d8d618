// From the shape of Tiled's JSON to its XML: the reverse of from-xml.ts.
import { TextBuffer } from "../text-buffer.ts";
import { asFields, asList, type Fields, isFields, without } from "./document.ts";
import { typeOfValue } from "./from-json.ts";
import { Gids } from "./to-json.ts";

interface Tag {
  name: string;
  attributes: Fields;
  children: Tag[];
  content?: string | Gids;
}

/** `file.type` says what it is: a map, a tileset or a template. */
export function toXml({ type, ...file }: Fields, note: (text: string) => void): Uint8Array {
  const out = new TextBuffer();
  out.text('<?xml version="1.0" encoding="UTF-8"?>\n');
  const root = type === "map" ? map : type === "tileset" ? tileset : template;
  print(root(file), "", out, note);
  return out.finish();
}

const NAME = /^[A-Za-z_][\w.:-]*$/;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** What XML cannot hold, even escaped. */
const ILLEGAL = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function print(tag: Tag, indent: string, out: TextBuffer, note: (text: string) => void): void {
  const { name, children, content } = tag;
  const escape = (text: string) =>
    text.replace(/[&<>"\t\n\r]/g, (found) => ESCAPES[found] ?? `&#${found.charCodeAt(0)};`)
      .replace(ILLEGAL, () => (note("XML cannot hold control characters; each is now �."), "�"));
  let start = `${indent}<${name}`;
  for (const [key, value] of Object.entries(without(tag.attributes))) {
    if (typeof value === "object" || !NAME.test(key)) note(`XML has no place for "${key}".`);
    else start += ` ${key}="${escape(String(typeof value === "boolean" ? +value : value))}"`;
  }
  if (children.length === 0 && !content) return out.text(`${start}/>\n`);
  out.text(`${start}>`);
  if (content instanceof Gids) out.rows(content.values, content.width);
  else if (content) out.text(escape(content));
  if (children.length > 0) {
    out.text("\n");
    for (const child of children) print(child, `${indent} `, out, note);
    out.text(indent);
  }
  out.text(`</${name}>\n`);
}

type Children = (Tag | Tag[] | false | undefined)[];

function tag(name: string, attributes: Fields, ...children: Children): Tag {
  return { name, attributes, children: children.flat().filter((child) => !!child) };
}

/** An element with its properties first, and last those children that Grout does not know. */
function record(name: string, { properties, xml, ...rest }: Fields, ...children: Children): Tag {
  return tag(name, rest, propertyList(asList(properties)), ...children, unknown(xml));
}

function unknown(elements: unknown): Tag[] {
  return asList(elements).filter(({ name }) => NAME.test(String(name))).map((element) => ({
    ...tag(String(element.name), asFields(element.attributes), unknown(element.children)),
    content: String(element.text ?? ""),
  }));
}

const optional = (name: string, fields: unknown) => isFields(fields) && record(name, fields);
const listed = (name: string, items: Tag[]) => items.length > 0 && tag(name, {}, items);

function omitting(fields: Fields, defaults: Fields): Fields {
  return without(fields, ...Object.keys(defaults).filter((key) => fields[key] === defaults[key]));
}

function propertyList(properties: Fields[]): Tag | false {
  return listed("properties", properties.map((fields) => property("property", fields)));
}

function property(name: string, { value, members, ...rest }: Fields): Tag {
  const attributes = omitting(rest, { type: "string" });
  if (Array.isArray(value)) {
    return tag(name, attributes, asList(value).map((item) => property("item", item)));
  }
  if (!isFields(value)) return tag(name, { ...attributes, value: String(value ?? "") });
  const inferred = Object.entries(value)
    .map(([name, value]) => ({ name, type: typeOfValue(value), value }));
  return tag(name, attributes, propertyList(members ? asList(members) : inferred));
}

/** Parts a record's image from its other keys. */
function withImage(fields: Fields): [Fields, Tag | false] {
  const { image: source, imagewidth, imageheight, transparentcolor: key, ...rest } = fields;
  const trans = key ? String(key).slice(1) : undefined;
  const size = { width: imagewidth, height: imageheight };
  return [rest, !!source && tag("image", { source, trans, ...size })];
}

const OBJECT_DEFAULTS = { name: "", type: "", width: 0, height: 0, rotation: 0, visible: true };

function object(fields: Fields): Tag {
  const { point, ellipse, capsule, polygon, polyline, text, ...rest } = fields;
  const line = (name: string, points: unknown) =>
    !!points && tag(name, { points: asList(points).map(({ x, y }) => `${x},${y}`).join(" ") });
  const { text: content = "", ...style } = asFields(text);
  return record(
    "object",
    // On an instance of a template, a default value is an override.
    rest.template ? rest : omitting(rest, OBJECT_DEFAULTS),
    Object.entries({ point, ellipse, capsule }).flatMap(([name, is]) => is ? tag(name, {}) : []),
    line("polygon", polygon),
    line("polyline", polyline),
    !!text && { ...tag("text", style), content: String(content) },
  );
}

function layer(fields: Fields): Tag {
  const [{ type, data, chunks, objects, layers, ...rest }, image] = withImage(fields);
  const defaults = { x: 0, y: 0, opacity: 1, visible: true, draworder: "topdown" };
  const attributes = omitting(without(rest, "startx", "starty"), defaults);
  if (type !== "tilelayer") {
    const children = [...asList(objects).map(object), ...asList(layers).map(layer)];
    return record(String(type), attributes, image, children);
  }
  const parts = asList(chunks).map(({ data, ...box }) => ({ ...tag("chunk", box), content: data }));
  const cells = { ...tag("data", { encoding: "csv" }, parts as Tag[]), content: data };
  return record("layer", attributes, cells as Tag);
}

function tile(fields: Fields): Tag {
  const [{ objectgroup, animation, ...rest }, image] = withImage(fields);
  const frames = asList(animation).map((frame) => tag("frame", frame));
  const shapes = isFields(objectgroup) && layer(omitting(objectgroup, { name: "" }));
  return record("tile", rest, image, shapes, listed("animation", frames));
}

function wangSet({ colors, wangtiles, ...rest }: Fields): Tag {
  return record(
    "wangset",
    rest,
    asList(colors).map((colour) => record("wangcolor", colour)),
    asList(wangtiles).map((tile) => tag("wangtile", { ...tile, wangid: String(tile.wangid) })),
  );
}

function tileset(fields: Fields): Tag {
  const [{ tileoffset, grid, transformations, tiles, wangsets, ...rest }, image] = withImage(
    fields,
  );
  return record(
    "tileset",
    omitting(rest, { spacing: 0, margin: 0 }),
    optional("tileoffset", tileoffset),
    optional("grid", grid),
    optional("transformations", transformations),
    image,
    asList(tiles).map(tile),
    listed("wangsets", asList(wangsets).map(wangSet)),
  );
}

function template(fields: Fields): Tag {
  return tag("template", {}, optional("tileset", fields.tileset), object(asFields(fields.object)));
}

function map({ tilesets, layers, ...rest }: Fields): Tag {
  const attributes = omitting(rest, { compressionlevel: -1 });
  return record("map", attributes, asList(tilesets).map(tileset), asList(layers).map(layer));
}
