import type * as v from "valibot";
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { WORLD } from "./cells/chunk.ts";
import { NO_CELLS, planeBounds, type Planes } from "./cells/plane.ts";
import type { Id } from "./id.ts";
import { inDrawingOrder } from "./layer-tree.ts";
import type { ImageRef, Property } from "./records/fields.ts";
import {
  checked,
  type InputOf,
  RECORD_KINDS,
  RECORD_SCHEMAS,
  type RecordKind,
  type RecordOf,
} from "./records/record.ts";
import { type Layer, type MapObject, type Settings, settings } from "./records/schemas.ts";
import { intersect, type Rect, union } from "./rect.ts";

/**
 * The plain value of a map: everything meant, with no stamps and no Yjs. Nothing in it is changed in
 * place, so an unchanged list, record or chunk keeps its identity and can key a cache. Lists are
 * sorted by `order`, and layers are in drawing order.
 */
export type Snapshot = { readonly [Kind in RecordKind]: readonly RecordOf<Kind>[] } & {
  readonly settings: Settings;
  /** By layer. Read it through `planesOf`. */
  readonly cells: ReadonlyMap<Id, Planes>;
};

/** PNG files by hash. */
export type Images = ReadonlyMap<string, Uint8Array>;

/** A map with the images that it names: what a file holds. */
export interface WholeMap {
  snapshot: Snapshot;
  images: Images;
}

export type SnapshotInput = { [Kind in RecordKind]?: readonly InputOf<Kind>[] } & {
  settings: v.InferInput<typeof settings>;
  cells?: ReadonlyMap<Id, Partial<Planes>>;
};

/** Checks a map's parts and fills in defaults. Records without an `order` keep the order given. */
export function makeSnapshot(input: SnapshotInput): Snapshot {
  if ((input.layers?.length ?? 0) > LIMITS.layers) {
    throw new GroutError(`A map holds at most ${LIMITS.layers} layers.`);
  }
  const lists = Object.fromEntries(RECORD_KINDS.map((kind) => {
    const records = (input[kind] ?? []).map((record, order) =>
      checked(RECORD_SCHEMAS[kind], { order, ...record }, `the map's ${kind}`)
    );
    if (new Set(records.map(({ id }) => id)).size < records.length) {
      throw new GroutError(`Two of the map's ${kind} have the same id.`);
    }
    return [kind, records];
  })) as unknown as Snapshot;
  const layers = inDrawingOrder(lists.layers, () => false);
  const cells = new Map(
    layers.filter(({ kind }) => kind === "tile")
      .map(({ id }) => [id, { ...NO_PLANES, ...input.cells?.get(id) }]),
  );
  return { ...lists, settings: checked(settings, input.settings, "the map"), layers, cells };
}

const NO_PLANES: Planes = { tiles: NO_CELLS, bits: NO_CELLS };

export function planesOf(map: Snapshot, layer: Id): Planes {
  return map.cells.get(layer) ?? NO_PLANES;
}

export function cellSize({ settings }: Snapshot, layer: Layer): { width: number; height: number } {
  return {
    width: layer.cellWidth ?? settings.tileWidth,
    height: layer.cellHeight ?? settings.tileHeight,
  };
}

/** The cells of another size that cover a rectangle of cells. */
function rescale(rect: Rect, scaleX: number, scaleY: number): Rect {
  if (scaleX === 1 && scaleY === 1) return rect;
  // Keeps a rounding error in the scale from adding a row.
  const slack = 1e-7;
  const x = Math.floor(rect.x * scaleX + slack), y = Math.floor(rect.y * scaleY + slack);
  const width = Math.ceil((rect.x + rect.width) * scaleX - slack) - x;
  const height = Math.ceil((rect.y + rect.height) * scaleY - slack) - y;
  return { x, y, width, height };
}

/** A rectangle of the map's cells, in a layer's own cells. */
export function toLayerCells(map: Snapshot, layer: Layer, rect: Rect): Rect {
  const { width, height } = cellSize(map, layer);
  return rescale(rect, map.settings.tileWidth / width, map.settings.tileHeight / height);
}

/** The cells of a layer that count: those in the map's bounds, or all if it is infinite. */
export function layerBounds(map: Snapshot, layer: Layer): Rect {
  const { bounds } = map.settings;
  return (bounds && intersect(toLayerCells(map, layer, bounds), WORLD)) ?? WORLD;
}

/** The box round every painted cell, in the map's cells, whatever its bounds. */
export function contentBounds(map: Snapshot): Rect | null {
  let bounds: Rect | null = null;
  for (const layer of map.layers) {
    const { width, height } = cellSize(map, layer);
    for (const plane of Object.values(planesOf(map, layer.id))) {
      const box = planeBounds(plane);
      if (!box) continue;
      const { tileWidth, tileHeight } = map.settings;
      bounds = union(bounds, rescale(box, width / tileWidth, height / tileHeight));
    }
  }
  return bounds;
}

/** The cells that an export covers. Its top-left corner becomes 0, 0. */
export function exportBounds(map: Snapshot): Rect {
  const bounds = map.settings.bounds ?? contentBounds(map) ?? { x: 0, y: 0, width: 1, height: 1 };
  if (bounds.width * bounds.height > LIMITS.mapCells) {
    throw new GroutError(
      `The map's content spans ${bounds.width}x${bounds.height} cells, and an export holds at ` +
        `most ${LIMITS.mapCells}. Give the map a size, or erase the far cells.`,
    );
  }
  return bounds;
}

export function imageRefs(map: Pick<Snapshot, "layers" | "tilesets">): ImageRef[] {
  return [...map.layers, ...map.tilesets, ...map.tilesets.flatMap(({ tiles }) => tiles)]
    .flatMap(({ image }) => image ?? []);
}

export function imageHashes(map: Pick<Snapshot, "layers" | "tilesets">): Set<string> {
  return new Set(imageRefs(map).flatMap(({ hash }) => hash ?? []));
}

/** An object's type's fields with the object's own values applied, then its other properties. */
export function objectProperties(map: Snapshot, object: MapObject): Property[] {
  const fields = map.objectTypes.find(({ name }) => name === object.type)?.properties ?? [];
  const merged = new Map(fields.map((field) => [field.name, field]));
  for (const own of object.properties) {
    const field = merged.get(own.name);
    merged.set(own.name, field?.type === own.type ? { ...own, options: field.options } : own);
  }
  return [...merged.values()];
}
