// From Tiled's XML to the shape of its JSON. Values stay strings until `document.ts` checks them.
import { type Fields, isTrue } from "./document.ts";
import { parseXml, type XmlElement } from "./xml.ts";

/** Adds what a child element says to its parent's fields. */
type Rule = (child: XmlElement, parent: Fields) => void;
type Convert = (element: XmlElement) => unknown;

/** A file's content, with its kind (`map`, `tileset` or `template`) as `type`. */
export function fromXml(text: string): Fields {
  const root = parseXml(text);
  const rules = new Map([["map", MAP], ["tileset", TILESET], ["template", TEMPLATE]]);
  return { ...convert(root, rules.get(root.name) ?? {}), type: root.name };
}

function convert(element: XmlElement, rules: Record<string, Rule>): Fields {
  const fields: Fields = { ...element.attributes };
  for (const child of element.children) {
    if (child.name === "properties") fields.properties = propertiesIn(child);
    else if (Object.hasOwn(rules, child.name)) rules[child.name](child, fields);
    else keepUnknown(child, fields);
  }
  return fields;
}

function one(key: string, value: Convert): Rule {
  return (child, parent) => void (parent[key] = value(child));
}

function many(key: string, value: Convert): Rule {
  return (child, parent) => {
    if (!Array.isArray(parent[key])) parent[key] = [];
    (parent[key] as unknown[]).push(value(child));
  };
}

const keepUnknown = many("xml", function trimmed(element): XmlElement {
  return { ...element, text: element.text.trim(), children: element.children.map(trimmed) };
});

const named = (element: XmlElement, name: string) =>
  element.children.filter((child) => child.name === name);
const plain = (element: XmlElement) => convert(element, {});

function propertiesIn(element: XmlElement): Fields[] {
  return named(element, "property").map(property);
}

/** JSON drops the types of a class's members, so they are kept beside its value. */
function property(element: XmlElement): Fields {
  const { attributes } = element, { type = "string", value = element.text } = attributes;
  if (type === "class") {
    const members = named(element, "properties").flatMap(propertiesIn);
    const value = Object.fromEntries(members.map(({ name, value }) => [name, value]));
    return { ...attributes, value, members };
  }
  if (type === "list") return { ...attributes, value: named(element, "item").map(property) };
  const isNumber = ["int", "float", "object"].includes(type) && Number.isFinite(Number(value));
  const typed = type === "bool" ? isTrue(value) : isNumber ? Number(value) : value;
  return { ...attributes, type, value: typed };
}

const image: Rule = (element, parent) => {
  const { source, width, height, trans } = element.attributes;
  parent.image = source;
  parent.imagewidth = width;
  parent.imageheight = height;
  parent.transparentcolor = trans;
  parent.imagedata = named(element, "data")[0]?.text;
};

function points({ attributes }: XmlElement): Fields[] {
  return (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",");
    return { x, y };
  });
}

const OBJECT = {
  point: one("point", () => true),
  ellipse: one("ellipse", () => true),
  capsule: one("capsule", () => true),
  polygon: one("polygon", points),
  polyline: one("polyline", points),
  text: one("text", ({ attributes, text }) => ({ ...attributes, text })),
};
const object = (element: XmlElement) => convert(element, OBJECT);

const data: Rule = (element, parent) => {
  const { encoding, compression } = element.attributes, chunks = named(element, "chunk");
  const content = ({ gids = [], text }: XmlElement) => encoding ? text : gids;
  Object.assign(parent, { encoding, compression });
  if (chunks.length === 0) parent.data = content(element);
  else parent.chunks = chunks.map((chunk) => ({ ...chunk.attributes, data: content(chunk) }));
};

function layer(element: XmlElement): Fields {
  const type = element.name === "layer" ? "tilelayer" : element.name;
  return { ...convert(element, LAYER), type };
}

const inLayers = many("layers", layer);
const LAYERS = { layer: inLayers, objectgroup: inLayers, imagelayer: inLayers, group: inLayers };
const LAYER: Record<string, Rule> = { ...LAYERS, data, image, object: many("objects", object) };

function tile(element: XmlElement): Fields {
  const terrain = element.attributes.terrain?.split(",").map((corner) => corner || -1);
  const animation = one("animation", (animation) => named(animation, "frame").map(plain));
  const objectgroup = one("objectgroup", layer);
  return { ...convert(element, { image, animation, objectgroup }), terrain };
}

/** Before Tiled 1.5, a Wang id was one hexadecimal number with the top edge last. */
function wangTile({ attributes }: XmlElement): Fields {
  const { wangid = "" } = attributes;
  const colours = wangid.includes(",")
    ? wangid.split(",")
    : Array.from({ length: 8 }, (_, place) => Number(wangid) >>> place * 4 & 15);
  return { ...attributes, wangid: colours };
}

const WANG_SET = {
  wangcolor: many("colors", plain),
  wangcornercolor: many("cornercolors", plain),
  wangedgecolor: many("edgecolors", plain),
  wangtile: many("wangtiles", wangTile),
};

const TILESET: Record<string, Rule> = {
  image,
  tileoffset: one("tileoffset", plain),
  grid: one("grid", plain),
  transformations: one("transformations", plain),
  tile: many("tiles", tile),
  terraintypes: one("terrains", (types) => named(types, "terrain").map(plain)),
  wangsets: one("wangsets", (sets) => named(sets, "wangset").map((set) => convert(set, WANG_SET))),
};
const tileset = (element: XmlElement) => convert(element, TILESET);

const TEMPLATE = { tileset: one("tileset", tileset), object: one("object", object) };
const MAP: Record<string, Rule> = { ...LAYERS, tileset: many("tilesets", tileset) };
