// A piece of a map, lifted so that it can be moved, turned, copied and put down again.
import { projectionOf } from "../../picture/projection.ts";
import { EMPTY } from "../cells/cell.ts";
import { overlay, type Plane, PLANE_NAMES, type Planes } from "../cells/plane.ts";
import type { Region } from "../cells/region.ts";
import type { Layer, MapObject } from "../records/schemas.ts";
import type { Point, Rect } from "../rect.ts";
import { cellSize, planesOf, type Snapshot } from "../snapshot.ts";
import { cellStep, centreOf, shifted, spotOf, turnObject } from "./object-geometry.ts";
import { type LayerPatch, lazyPlane } from "./patches.ts";
import { mapCells, placePlane, placeRegion, scaleRegion } from "./place-cells.ts";
import {
  applyMatrix,
  matrixOf,
  placeAt,
  type Placement,
  placePoint,
  placeRect,
  type Turn,
  turnCell,
  turnedCorner,
  UNTURNED,
} from "./turn.ts";

export interface ClipLayer {
  layer: Layer;
  /** How many of its cells make one of the clip's. */
  scale: Point;
  planes: Planes;
}

export interface Clip {
  /** In the cells of the layer that was active. */
  box: Rect;
  /** What was selected; empty if only objects were. It is worked out when first asked for. */
  region(): Region;
  /** The object pixels from one of those cells to the next. */
  step: Point;
  /** Just those that have something in it. */
  layers: ClipLayer[];
  objects: MapObject[];
}

/** How many cells of `layer` make one of `reference`. */
export function scaleBetween(map: Snapshot, reference: Layer, layer: Layer): Point {
  const from = cellSize(map, reference), to = cellSize(map, layer);
  return { x: from.width / to.width, y: from.height / to.height };
}

/** The cell of a layer in which an object stands. */
export function cellOfObject(map: Snapshot, layer: Layer, object: MapObject): Point {
  const spot = spotOf(map, object), { x, y } = projectionOf(map).fromObjectPixels(spot.x, spot.y);
  return projectionOf(map, layer).cellAt(x, y);
}

/** What some layers hold in a region of `reference`'s cells. Later edits do not change it. */
export function liftClip(
  map: Snapshot,
  reference: Layer,
  region: Region,
  from: readonly Layer[],
): Clip {
  const ids = new Set(from.map(({ id }) => id));
  const objects = map.objects.filter((object) => {
    const cell = ids.has(object.layer) && cellOfObject(map, reference, object);
    return cell && region.has(cell.x, cell.y);
  });
  const layers = from.flatMap((layer) => {
    const scale = scaleBetween(map, reference, layer), own = scaleRegion(region, scale);
    const planes = planesOf(map, layer.id);
    const tiles = own.clip(planes.tiles), bits = own.clip(planes.bits);
    const isUsed = tiles.size + bits.size > 0 ||
      objects.some((object) => object.layer === layer.id);
    return isUsed ? [{ layer, scale, planes: { tiles, bits } }] : [];
  });
  const box = region.bounds() ?? { x: 0, y: 0, width: 1, height: 1 };
  return { box, region: () => region, step: cellStep(map, reference), layers, objects };
}

/** The same placement in cells of another size, to the nearest cell. */
function scalePlacement(placement: Placement, box: Rect, scale: Point): Placement {
  const { matrix } = placement, middle = centreOf(box), to = placePoint(placement, middle);
  const from = applyMatrix(matrix, { x: middle.x * scale.x, y: middle.y * scale.y });
  const shift = { x: Math.round(to.x * scale.x - from.x), y: Math.round(to.y * scale.y - from.y) };
  return { matrix, shift };
}

function placeCells(clip: Clip, placement: Placement): Clip {
  let region: Region | undefined;
  const layers = clip.layers.map(({ layer, scale, planes }) => {
    const own = scalePlacement(placement, clip.box, scale);
    const tiles = placePlane(planes.tiles, own), bits = placePlane(planes.bits, own);
    return { layer, scale, planes: { tiles, bits } };
  });
  return {
    ...clip,
    box: placeRect(placement, clip.box),
    region: () => region ??= placeRegion(clip.region(), placement),
    layers,
  };
}

export function shiftClip(clip: Clip, shift: Point): Clip {
  const by = { x: shift.x * clip.step.x, y: shift.y * clip.step.y };
  const objects = clip.objects.map((object) => shifted(object, by));
  return { ...placeCells(clip, { matrix: UNTURNED, shift }), objects };
}

/** About its middle. `map` has to know the terrains and tilesets that the clip uses. */
export function turnClip(map: Snapshot, clip: Clip, turn: Turn): Clip {
  const matrix = matrixOf(map, turn), { box, step } = clip;
  const placement = placeAt(matrix, box, turnedCorner(matrix, box));
  const placed = placeCells(clip, placement);
  const layers = placed.layers.map((layer) => {
    const tiles = mapCells(layer.planes.tiles, (cell) => turnCell(map, cell, turn));
    return { ...layer, planes: { ...layer.planes, tiles } };
  });
  const objects = clip.objects.map((object) => {
    const from = spotOf(map, object);
    const to = placePoint(placement, { x: from.x / step.x, y: from.y / step.y });
    const by = { x: to.x * step.x - from.x, y: to.y * step.y - from.y };
    return shifted(turnObject(map, object, turn), by);
  });
  return { ...placed, layers, objects };
}

function erasing(plane: Plane): Plane {
  return mapCells(plane, () => EMPTY);
}

/** Erases what a clip was lifted from. */
export function erasePatches(clip: Clip): LayerPatch[] {
  return clip.layers.filter(({ layer }) => layer.kind === "tile").flatMap(({ layer, planes }) =>
    PLANE_NAMES.map((plane) => ({ layer: layer.id, plane, patch: erasing(planes[plane]) }))
  );
}

/**
 * Puts a clip down, after taking away `lifted`, the same clip where it came from. Its empty cells
 * leave the map as it is, and its tiles replace the user bits under them with their own.
 */
export function dropPatches(map: Snapshot, clip: Clip, lifted?: Clip): LayerPatch[] {
  const erased = lifted ? erasePatches(lifted) : [];
  return clip.layers.filter(({ layer }) => layer.kind === "tile").flatMap(({ layer, planes }) => {
    const covered = erasing(planes.tiles), painted = new Set(planesOf(map, layer.id).bits.keys());
    const withBits = new Set([...covered.keys()].filter((key) => painted.has(key)));
    const bits = overlay(lazyPlane(withBits, (key) => covered.get(key)), planes.bits);
    return PLANE_NAMES.map((plane) => {
      const dropped = plane === "bits" ? bits : planes.tiles;
      const under = erased.find((patch) => patch.layer === layer.id && patch.plane === plane);
      return { layer: layer.id, plane, patch: under ? overlay(under.patch, dropped) : dropped };
    });
  });
}
