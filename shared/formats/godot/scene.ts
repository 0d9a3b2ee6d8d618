// A scene's text, and where in its tree each layer and object lies.
import * as v from "valibot";
import { colour as colourSchema, type ImageRef, type Property } from "../../map/records/fields.ts";
import { findById } from "../../map/records/record.ts";
import type { Layer, MapObject } from "../../map/records/schemas.ts";
import type { Snapshot } from "../../map/snapshot.ts";
import type { Output } from "../output.ts";
import { uniqueNames } from "../paths.ts";
import { TextBuffer } from "../text-buffer.ts";
import { colour, string, variant } from "./values.ts";

/** A section's values by key. One that is not text is left out; a function writes its own. */
export type Lines = Record<string, string | false | null | undefined | ((out: TextBuffer) => void)>;

/** A node's place in the tree. */
export class Place {
  readonly name: string;
  /** From the root, which is `.`. */
  readonly path: string;
  #unique?: (name: string) => string;

  constructor(wanted: string, readonly parent: Place | null = null) {
    const name = wanted.replace(/[.:@/"%\p{Cc}]/gu, "_").trim() || "Node";
    this.name = parent ? (parent.#unique ??= uniqueNames(""))(name) : name;
    this.path = !parent ? "." : parent.parent ? `${parent.path}/${this.name}` : this.name;
  }

  pathTo(other: Place): string {
    return "../".repeat(this.parent ? this.path.split("/").length : 0) + other.path;
  }
}

export class Scene {
  readonly map: Snapshot;
  readonly root: Place;
  #places = new Map<Layer | MapObject, Place>();
  #external = new Map<string, { id: string; header: string }>();
  #textures = new Map<string, string>();
  #resources: [header: string, lines: Lines][] = [];
  #nodes: [header: string, lines: Lines][] = [];

  constructor(readonly output: Output) {
    const map = this.map = output.map.snapshot;
    this.root = new Place(map.settings.name || "Map");
    const within = (layer: number) => this.#places.get(findById(map.layers, layer)!) ?? this.root;
    for (const layer of map.layers) {
      this.#places.set(layer, new Place(layer.name || "Layer", within(layer.parent)));
    }
    for (const object of map.objects) {
      const name = object.name || `${object.type || "Object"}${object.number}`;
      this.#places.set(object, new Place(name, within(object.layer)));
    }
  }

  placeOf(record: Layer | MapObject): Place {
    return this.#places.get(record)!;
  }

  /** Godot takes a path without `res://` as relative to the scene, wherever that lies. */
  external(type: string, path: string): string {
    const id = `ExtResource("${this.#external.size + 1}")`;
    const header = `ext_resource type="${type}" path=${string(path)} id="${
      this.#external.size + 1
    }"`;
    if (!this.#external.has(path)) this.#external.set(path, { id, header });
    return this.#external.get(path)!.id;
  }

  async texture(image: ImageRef, name: string): Promise<string> {
    const key = JSON.stringify(image);
    const texture = this.#textures.get(key) ??
      this.external("Texture2D", await this.output.addImage(image, name));
    this.#textures.set(key, texture);
    return texture;
  }

  /** A resource must come after those that it names. */
  resource(type: string, id: string, lines: Lines): string {
    this.#resources.push([`sub_resource type="${type}" id="${id}"`, lines]);
    return `SubResource("${id}")`;
  }

  /** `type` is a class, or another scene as given by `external`. */
  node({ name, parent }: Place, type: string, lines: Lines): void {
    const within = parent ? ` parent=${string(parent.path)}` : "";
    const what = type.includes("(") ? `${within} instance=${type}` : ` type="${type}"${within}`;
    this.#nodes.push([`node name=${string(name)}${what}`, lines]);
  }

  /** `own` holds Grout's facts of a node. A property keeps its name where one of them has it too. */
  metadata(node: Place, properties: readonly Property[], own: Lines = {}): Lines {
    const lines: Lines = {}, unique = uniqueNames("_");
    for (const property of properties) {
      // Godot refuses any other name.
      const name = unique(property.name.replace(/\W/g, "_").replace(/^(?=\d|$)/, "_"));
      if (name !== property.name) {
        this.output.note(`The property "${property.name}" is the metadata "${name}" in Godot.`);
      }
      lines[`metadata/${name}`] = this.#value(node, property);
    }
    for (const [name, value] of Object.entries(own)) {
      lines[`metadata/${unique(`grout_${name}`)}`] = value;
    }
    return lines;
  }

  #value(node: Place, property: Property): string {
    if (property.type !== "object") return propertyValue(property);
    const target = findById(this.map.objects, Number(property.value));
    return `NodePath(${string(target ? node.pathTo(this.placeOf(target)) : "")})`;
  }

  finish(): Uint8Array {
    const out = new TextBuffer();
    out.text("[gd_scene format=3]\n");
    if (this.#external.size > 0) out.text("\n");
    for (const { header } of this.#external.values()) out.text(`[${header}]\n`);
    for (const [header, lines] of [...this.#resources, ...this.#nodes]) {
      out.text(`\n[${header}]\n`);
      for (const [key, value] of Object.entries(lines)) {
        if (!value) continue;
        out.text(`${key} = `);
        if (typeof value === "string") out.text(value);
        else value(out);
        out.text("\n");
      }
    }
    return out.finish();
  }
}

export function propertyValue({ type, value }: Property): string {
  return type === "colour" && v.is(colourSchema, value) ? colour(value) : variant(value);
}
