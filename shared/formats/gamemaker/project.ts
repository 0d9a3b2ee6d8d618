// A GameMaker project's resource files, as seen from one of its rooms.
import type * as v from "valibot";
import { GroutError } from "../../error.ts";
import type { ImageRef } from "../../map/records/fields.ts";
import { checked } from "../../map/records/record.ts";
import type { Input } from "../input.ts";
import { resolvePath } from "../paths.ts";
import { decodeText, parseJson } from "../text.ts";
import * as schemas from "./schemas.ts";
import type { Reference } from "./schemas.ts";

/** A layer's `tiles`, or else a string (so that none is looked into) or a trailing comma. */
const TOKEN = /("tiles"\s*:\s*)(\{[^{}]*\})|"[^"\\]*(?:\\[^][^"\\]*)*"?|,(?=\s*[\]}])|^\uFEFF/g;

/** Parses JSON with trailing commas, and gives each `tiles` object its `span` in the text. */
export function parseResource(text: string): unknown {
  return parseJson(text.replace(TOKEN, (token, key: string, tiles: string, at: number) => {
    if (!tiles) return token[0] === '"' ? token : " ";
    const fields = tiles.replace(/,(?=\s*[\]}])/g, " ").slice(0, -1);
    return `${key}${fields},"span":[${at + key.length},${at + token.length}]}`;
  }));
}

export type Folder = "tilesets" | "sprites" | "objects" | "rooms";

export interface Resource<Fields> {
  path: string;
  fields: Fields;
}

export interface SpriteFrame {
  image: ImageRef;
  originX: number;
  originY: number;
}

interface Location {
  name: string;
  /** From the project's root. */
  path: string;
}

export class Project {
  #loaded = new Map<string, Resource<unknown> | undefined>();
  #byGuid = new Map<Folder, Promise<Map<string, Location>>>();

  constructor(readonly input: Input) {}

  /** From a path within the project to one in the source. */
  pathOf(inProject: string): string {
    return resolvePath(this.input.path, `../../${inProject}`);
  }

  /** Whether more than the room can be reached. */
  async isPresent(): Promise<boolean> {
    const names = await this.input.source.list(this.pathOf("."));
    return names.some((name) => /^(rooms|tilesets|.*\.yyp)$/i.test(name));
  }

  /** A GUID that no resource has stands as its own name. */
  async nameOf(folder: Folder, reference: Reference): Promise<string> {
    return (await this.#locate(folder, reference))?.name ?? String(reference);
  }

  /** Undefined where its file is missing. Each file is parsed once, by its folder's one schema. */
  async load<Schema extends v.GenericSchema>(
    folder: Folder,
    reference: Reference,
    schema: Schema,
  ): Promise<Resource<v.InferOutput<Schema>> | undefined> {
    const found = await this.#locate(folder, reference);
    if (!found) return undefined;
    const key = `${folder} ${found.path}`;
    if (!this.#loaded.has(key)) this.#loaded.set(key, await this.#parse(found.path, schema));
    return this.#loaded.get(key);
  }

  /** Undefined where the sprite's file is missing. A missing picture is noted, and has no hash. */
  async spriteFrame(reference: Reference, number = 0): Promise<SpriteFrame | undefined> {
    const sprite = await this.load("sprites", reference, schemas.sprite);
    if (!sprite?.fields.frames.length) return undefined;
    const { frames, sequence, xorig, yorig } = sprite.fields;
    const { name, id } = frames.at(Math.floor(number) % frames.length)!;
    return {
      image: await this.input.image(resolvePath(sprite.path, `${name || id}.png`), sprite.fields),
      originX: sequence?.xorigin ?? xorig,
      originY: sequence?.yorigin ?? yorig,
    };
  }

  /** A sprite's first frame. A missing sprite is noted. */
  async spriteImage(reference: Reference): Promise<ImageRef | null> {
    const frame = await this.spriteFrame(reference);
    if (frame) return frame.image;
    const name = await this.nameOf("sprites", reference);
    this.input.note(`The sprite ${name} is missing. You can supply its image later.`);
    return null;
  }

  async #parse(inProject: string, schema: v.GenericSchema): Promise<Resource<unknown> | undefined> {
    const path = this.pathOf(inProject), bytes = await this.input.find(path);
    try {
      return bytes && { path, fields: checked(schema, parseResource(decodeText(bytes)), "it") };
    } catch (error) {
      if (error instanceof GroutError) error.message = `${inProject}: ${error.message}`;
      throw error;
    }
  }

  async #locate(
    folder: Folder,
    reference: Reference,
  ): Promise<Location | undefined> {
    if (typeof reference !== "string") return reference;
    if (!this.#byGuid.has(folder)) this.#byGuid.set(folder, this.#index(folder));
    return (await this.#byGuid.get(folder))!.get(reference);
  }

  async #index(folder: Folder): Promise<Map<string, Location>> {
    const { source } = this.input, index = new Map<string, Location>();
    const inFolder = await source.list(this.pathOf(folder));
    const besideRoom = (await source.list(resolvePath(this.input.path, ".")))
      .flatMap((file) => /^(.*)\.yy$/i.exec(file)?.[1] ?? []);
    for (const name of new Set([...inFolder, ...besideRoom])) {
      const path = `${folder}/${name}/${name}.yy`, bytes = await this.input.find(this.pathOf(path));
      // A resource's own GUID comes before those of its parts.
      const guid = bytes && /"id"\s*:\s*"([^"]+)"/.exec(decodeText(bytes))?.[1];
      if (guid) index.set(guid, { name, path });
    }
    return index;
  }
}
