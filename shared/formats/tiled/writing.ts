import type { ImageRef, Property } from "../../map/records/fields.ts";
import { findById } from "../../map/records/record.ts";
import type { Snapshot } from "../../map/snapshot.ts";
import type { Output } from "../output.ts";
import type { Fields, Syntax } from "./document.ts";
import { type Rebase, writeProperties } from "./properties.ts";
import { toJson } from "./to-json.ts";
import { toXml } from "./to-xml.ts";

/** The version of the format that is written. Some loaders refuse a file without both keys. */
export const VERSION = { version: "1.10", tiledversion: "1.10.0" };

/** What every part of one export needs. */
export class Writing {
  readonly map: Snapshot;
  #paths = new Map<string, Promise<string>>();

  constructor(readonly output: Output, readonly syntax: Syntax) {
    this.map = output.map.snapshot;
  }

  readonly properties = (properties: readonly Property[], rebase?: Rebase): Fields[] | undefined =>
    writeProperties(properties, (id) => findById(this.map.objects, id)?.number ?? 0, rebase);

  /** Phaser ignores a colour key, so JSON names an image that has it applied. */
  placeImage(image: ImageRef, name: string): Promise<string> {
    // Many tiles can be parts of one image.
    const key = JSON.stringify(image),
      path = this.#paths.get(key) ?? this.output.addImage(image, name, this.syntax === "xml");
    this.#paths.set(key, path);
    return path;
  }

  imageFields({ hash, width, height, colourKey }: ImageRef, image: string): Fields {
    const isApplied = colourKey && hash && this.syntax === "json";
    if (isApplied) {
      this.output.note(`Phaser has no colour key, so ${image} is written with it applied.`);
    }
    return {
      image,
      imagewidth: width || undefined,
      imageheight: height || undefined,
      transparentcolor: isApplied ? undefined : colourKey?.slice(0, 7),
    };
  }

  print(file: Fields, syntax: Syntax = this.syntax): Uint8Array {
    return (syntax === "xml" ? toXml : toJson)(file, (text) => this.output.note(text));
  }
}
