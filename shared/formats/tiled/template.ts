// An object template, as a map keeps it between import and export.
import type { Id } from "../../map/id.ts";
import type { TiledObject } from "./document.ts";
import { type Rebase, rebased } from "./properties.ts";

export interface Template {
  /** Relative to the map, as are the files that its properties name. */
  path: string;
  object: TiledObject;
  tile?: { tileset: Id; data: number };
}

export function withRebasedFiles(object: TiledObject, rebase: Rebase): TiledObject {
  const properties = object.properties?.map((property) => {
    const { value, type } = property;
    return typeof value === "string"
      ? { ...property, value: rebased(value, type, rebase) }
      : property;
  });
  return properties ? { ...object, properties } : object;
}
