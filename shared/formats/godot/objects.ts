// Objects as nodes.
import { INDEX_BITS } from "../../map/cells/cell.ts";
import { findById } from "../../map/records/record.ts";
import type { MapObject } from "../../map/records/schemas.ts";
import { objectProperties } from "../../map/snapshot.ts";
import { tilePicture } from "../../map/tile-geometry.ts";
import { objectFrame } from "../../picture/object-shapes.ts";
import { orientationOf } from "../../picture/orientation.ts";
import { projectionOf } from "../../picture/projection.ts";
import { originOf } from "../origin.ts";
import { cornerPoints } from "../tile-properties.ts";
import { asFields, kept } from "../tiled/document.ts";
import { type Lines, Place, type Scene } from "./scene.ts";
import { hasArea } from "./tile-set.ts";
import { float, string, vector, vectors } from "./values.ts";

/** The node lies at the object's x, y, turned as it is. Its shape or picture is a child. */
export async function addObject(scene: Scene, object: MapObject): Promise<void> {
  const { map } = scene, { shape, type, width, height } = object, node = scene.placeOf(object);
  const { fromObjectPixels } = projectionOf(map), { picture } = originOf(map);
  const { x, y } = fromObjectPixels(object.x, object.y);
  const lines: Lines = {
    visible: !object.visible && "false",
    position: vector({ x: x - picture.x, y: y - picture.y }),
    rotation: object.rotation !== 0 && float(object.rotation * Math.PI / 180),
    ...scene.metadata(node, objectProperties(map, object), {
      id: `${object.number}`,
      type: type && string(type),
      size: (width !== 0 || height !== 0) && vector({ x: width, y: height }),
    }),
  };

  const path = scenePath(map.objectTypes.find(({ name }) => name === type)?.scene, type);
  if (path) return scene.node(node, scene.external("PackedScene", path), lines);
  if (shape === "tile") {
    scene.node(node, "Node2D", lines);
    return await addSprite(scene, object, new Place("Sprite2D", node));
  }
  const { text } = asFields(kept(object).text);
  if (typeof text === "string") {
    scene.node(node, "Node2D", lines);
    const size = { offset_right: float(width), offset_bottom: float(height) };
    return scene.node(new Place("Label", node), "Label", { ...size, text: string(text) });
  }
  const points = cornerPoints({ ...object, shape }).map(({ x, y }) => fromObjectPixels(x, y));
  if (shape === "polyline") {
    // Each point comes after its two control handles.
    const handled = points.flatMap((point) => [{ x: 0, y: 0 }, { x: 0, y: 0 }, point]);
    const curve = scene.resource("Curve2D", `Curve2D_${object.id}`, {
      _data: `{"points": ${vectors(handled)}}`,
      point_count: `${points.length}`,
    });
    return scene.node(node, "Path2D", { ...lines, curve });
  }
  if (!hasArea(points)) return scene.node(node, "Marker2D", lines);
  scene.node(node, "Area2D", lines);
  const child = new Place("CollisionPolygon2D", node);
  scene.node(child, "CollisionPolygon2D", { polygon: vectors(points) });
}

/** The scene that the object's type names, or that is its type, from the project's root. */
function scenePath(named: string | undefined, type: string): string | undefined {
  const path = (named || type).trim().replaceAll("\\", "/");
  if (!/\.t?scn$|^uid:\/\//i.test(path)) return undefined;
  return path.includes("://") ? path : `res://${path.replace(/^\/+/, "")}`;
}

async function addSprite(scene: Scene, object: MapObject, place: Place): Promise<void> {
  const tileset = findById(scene.map.tilesets, object.tileset);
  const tile = tileset && tilePicture(tileset, object.data & INDEX_BITS);
  if (!tile?.width || !tile.height) {
    return scene.output.note("Tile objects whose tiles have no picture get no sprite.");
  }
  const { box } = objectFrame(scene.map, object);
  const { diagonal, matrix: [a, b, c, d] } = orientationOf(object.data);
  const scale = diagonal
    ? { x: b * box.height / tile.width, y: -c * box.width / tile.height }
    : { x: a * box.width / tile.width, y: d * box.height / tile.height };
  scene.node(place, "Sprite2D", {
    position: vector({ x: box.x + box.width / 2, y: box.y + box.height / 2 }),
    rotation: diagonal && float(Math.PI / 2),
    scale: (scale.x !== 1 || scale.y !== 1) && vector(scale),
    texture: await scene.texture(tile.image, tileset!.name),
    region_enabled: "true",
    region_rect: `Rect2(${tile.x}, ${tile.y}, ${tile.width}, ${tile.height})`,
  });
}
