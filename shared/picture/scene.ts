// What a picture shows of a map: its visible layers, each with all that drawing it needs.
import { isCornerTerrain } from "../autotile/resolve.ts";
import type { Id } from "../map/id.ts";
import { inherited, lineage } from "../map/layer-tree.ts";
import type { Layer, MapObject, ObjectType, Settings, Tileset } from "../map/records/schemas.ts";
import { grow, intersect, type Point, type Rect } from "../map/rect.ts";
import { layerBounds, type Snapshot } from "../map/snapshot.ts";
import { faded, multiplied, WHITE } from "./bitmap.ts";
import { objectBox } from "./object-shapes.ts";
import { touches } from "./polygon.ts";
import { type Projection, projectionOf } from "./projection.ts";
import type { Ink } from "./sprite.ts";
import { looksOf } from "./tiled-looks.ts";

/** The editor's additions to the picture that exports get. */
export interface SceneOptions {
  /** Layers and groups to leave out, besides those that the map hides. */
  hidden?: ReadonlySet<Id>;
  /** Every layer but this one, or those in this group, is dimmed. */
  spotlight?: Id;
  /** User bits to show in their colours. */
  bits?: { layer: Id; mask: number };
  /** Objects show their type's icon. */
  icons?: boolean;
}

export interface ShownLayer {
  layer: Layer;
  projection: Projection;
  offset: Point;
  ink: Ink;
  /** How far its tiles can stick out of their cells' boxes, in pixels. */
  reach: Reach;
}

interface Reach {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface ShownObject {
  object: MapObject;
  type: ObjectType | undefined;
  /** Holds all that the draw list has for it. */
  box: Rect;
}

export interface Scene {
  map: Snapshot;
  options: SceneOptions;
  /** Bottom first, without groups. */
  layers: readonly ShownLayer[];
  /** By layer, back to front. */
  objects: ReadonlyMap<Id, readonly ShownObject[]>;
}

const DIMMED = 0.3;
/** A tile that strays more cells than this from its own is cut off, so that work stays bounded. */
const MOST_REACH = 256;

export function sceneOf(map: Snapshot, options: SceneOptions = {}): Scene {
  return withObjects({ map, options, layers: shownLayers(map, options), objects: new Map() }, map);
}

/** The scene for a map that differs only in its objects, their types and its cells. */
export function withObjects(scene: Scene, map: Snapshot): Scene {
  const types = new Map(map.objectTypes.toReversed().map((type) => [type.name, type]));
  const objects = new Map(scene.layers.map(({ layer }) => [layer.id, [] as ShownObject[]]));
  for (const object of map.objects) {
    if (!object.visible) continue;
    const type = types.get(object.type), box = objectBox(map, object);
    const isDot = box.width === 0 && box.height === 0;
    const padding = isDot && type ? iconSide(type) / 2 : 0;
    objects.get(object.layer)?.push({ object, type, box: grow(box, padding + 1) });
  }
  for (const { layer } of scene.layers) {
    if (layer.ySorted) objects.get(layer.id)!.sort((a, b) => a.object.y - b.object.y);
  }
  return { ...scene, map, objects };
}

const SMALLEST_DISTRICT = 512;
const districts = new WeakMap<readonly ShownObject[], Record<string, ShownObject[]>>();

/** Those that touch a box, in order. Boxes of about one size and place share a shortlist. */
export function objectsIn(objects: readonly ShownObject[], box: Rect): ShownObject[] {
  const side = 2 ** Math.ceil(Math.log2(Math.max(SMALLEST_DISTRICT, box.width, box.height)));
  const x = Math.floor(box.x / side) * side, y = Math.floor(box.y / side) * side;
  const touching = (list: readonly ShownObject[], area: Rect) =>
    list.filter(({ box }) => touches(box, area));
  if (!districts.has(objects)) districts.set(objects, {});
  const district = { x, y, width: 2 * side, height: 2 * side };
  return touching(
    districts.get(objects)![`${x} ${y} ${side}`] ??= touching(objects, district),
    box,
  );
}

/** The size of a type's icon on an object that has no size. */
export function iconSide({ width, height }: ObjectType): number {
  return Math.max(Math.abs(width), Math.abs(height)) || 16;
}

function shownLayers(map: Snapshot, { hidden, spotlight }: SceneOptions): ShownLayer[] {
  return map.layers.flatMap((layer) => {
    const line = lineage(map.layers, layer);
    const { visible, opacity, offsetX, offsetY } = inherited(map.layers, layer);
    if (layer.kind === "group" || !visible || line.some(({ id }) => hidden?.has(id))) return [];
    const dimming = !spotlight || line.some(({ id }) => id === spotlight) ? 1 : DIMMED;
    const tint = line.reduce((tint, above) => multiplied(tint, looksOf(above).tint), WHITE);
    const fillsEdges = layer.kind === "tile" && map.settings.orientation !== "orthogonal";
    const ink = { tint: faded(tint, Math.round(opacity * dimming * 255)), fillsEdges };
    const projection = projectionOf(map, layer), reach = reachOf(map, projection.cellBox(0, 0));
    return [{ layer, projection, offset: { x: offsetX, y: offsetY }, ink, reach }];
  });
}

const longestSides = new WeakMap<Tileset, number>();

function longestSide(tileset: Tileset): number {
  if (!longestSides.has(tileset)) {
    const sizes = tileset.tiles.flatMap(({ image, rect }) => image ? rect ?? image : []);
    const own = Math.max(tileset.tileWidth, tileset.tileHeight);
    longestSides.set(tileset, sizes.reduce((most, s) => Math.max(most, s.width, s.height), own));
  }
  return longestSides.get(tileset)!;
}

function reachOf({ tilesets, terrains, settings }: Snapshot, cell: Rect): Reach {
  const reach = { left: 0, top: 0, right: 0, bottom: 0 };
  for (const tileset of tilesets) {
    // Any tile may lie on its side, or on a hexagonal map be slanted.
    const side = longestSide(tileset), slant = settings.orientation === "hexagonal" ? side / 2 : 0;
    reach.left = Math.max(reach.left, slant - tileset.offsetX);
    reach.right = Math.max(reach.right, slant + tileset.offsetX + side - cell.width);
    reach.top = Math.max(reach.top, slant - tileset.offsetY + side - cell.height);
    reach.bottom = Math.max(reach.bottom, slant + tileset.offsetY);
  }
  // Corner tiles lie half a cell up and to the left.
  const corner = terrains.some(isCornerTerrain) ? 0.5 : 0;
  return {
    left: Math.min(reach.left, MOST_REACH * cell.width) + cell.width * corner,
    top: Math.min(reach.top, MOST_REACH * cell.height) + cell.height * corner,
    right: Math.min(reach.right, MOST_REACH * cell.width),
    bottom: Math.min(reach.bottom, MOST_REACH * cell.height),
  };
}

function padded({ x, y, width, height }: Rect, by: Reach, shiftX: number, shiftY: number): Rect {
  return {
    x: x - by.left + shiftX,
    y: y - by.top + shiftY,
    width: width + by.left + by.right,
    height: height + by.top + by.bottom,
  };
}

/** The part of the picture that the tiles of some cells can cover. */
export function boxCoveredBy({ projection, offset, reach }: ShownLayer, cells: Rect): Rect {
  return padded(projection.areaBox(cells), reach, offset.x, offset.y);
}

/** The box that a cell's own touches if its tile can cover a part of the picture. */
export function boxReaching(
  { offset, reach: { left, top, right, bottom } }: ShownLayer,
  box: Rect,
): Rect {
  return padded(box, { left: right, top: bottom, right: left, bottom: top }, -offset.x, -offset.y);
}

/** The cells whose tiles can cover a part of the picture. */
export function cellsCovering(map: Snapshot, shown: ShownLayer, box: Rect): Rect | null {
  const { layer, projection } = shown, cells = projection.cellsIn(boxReaching(shown, box));
  // Corner tiles run one past the bounds.
  const inside = intersect(cells, grow(layerBounds(map, layer), 1));
  // Whole numbers, which keeps the loops over cells in integer arithmetic.
  return inside &&
    { x: inside.x | 0, y: inside.y | 0, width: inside.width | 0, height: inside.height | 0 };
}

const BIT_COLOURS = ["#f0453a", "#3a8ef0", "#f0c22e", "#35c46a", "#c45cf0", "#2ecfd6", "#f07f2e"];

/** The colour that the team gave a user bit, or else its own. */
export function bitColour({ bitNames }: Settings, bit: number): string {
  return bitNames.find((named) => named.bit === bit)?.colour ??
    BIT_COLOURS[(bit + 2) % BIT_COLOURS.length];
}

export function objectColour({ type }: ShownObject): string {
  return type?.colour ?? "#f5a524";
}
