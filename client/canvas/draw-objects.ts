// Objects' outlines and names, which stay sharp at any zoom. Their tiles and icons are in the panes.
import { findById } from "../../shared/map/records/record.ts";
import { grow } from "../../shared/map/rect.ts";
import { objectOutline } from "../../shared/picture/object-shapes.ts";
import {
  objectColour,
  objectsIn,
  type Scene,
  type ShownObject,
} from "../../shared/picture/scene.ts";
import {
  boxInSight,
  drawLabel,
  type Frame,
  LABEL_HEIGHT,
  strokeOutline,
  toDevice,
} from "./marks.ts";

/** With more objects in sight, they are drawn thin and unnamed. */
const CROWD = 150;
const NAMES_FROM_ZOOM = 0.75;
/** How far a name can stick out of its object, in CSS pixels. */
const NAME_REACH = 120;

export function drawObjects(frame: Frame, scene: Scene, withNames: boolean): void {
  const { context, density, scale } = frame;
  const sight = grow(boxInSight(frame), NAME_REACH * density / scale);
  const layers = scene.layers.map(({ layer, ink }) => ({
    opacity: (ink.tint >>> 24) / 255,
    objects: objectsIn(scene.objects.get(layer.id)!, sight),
  }));
  const roomy = layers.reduce((count, { objects }) => count + objects.length, 0) <= CROWD;
  context.lineJoin = "round";
  for (const { opacity, objects } of layers) {
    context.globalAlpha = opacity;
    for (const shown of objects) drawShape(frame, scene, shown, roomy);
    if (!withNames || !roomy || scale / density < NAMES_FROM_ZOOM) continue;
    for (const shown of objects) drawName(frame, shown);
  }
  context.globalAlpha = 1;
}

function drawShape(frame: Frame, { map }: Scene, shown: ShownObject, roomy: boolean): void {
  const { context, density } = frame, { object, type } = shown;
  if (object.shape === "tile" && findById(map.tilesets, object.tileset)) return;
  const outline = objectOutline(map, object), colour = objectColour(shown).slice(0, 7);
  const hasIcon = findById(map.tilesets, type?.tileset ?? 0) !== undefined;
  if (outline.length > 1) {
    const closed = object.shape !== "polyline";
    strokeOutline(frame, outline, closed, colour, roomy && !hasIcon ? 2 : 1 / density);
    context.fillStyle = `${colour}2e`;
    if (closed && roomy && !hasIcon) context.fill();
    return;
  }
  const { x, y } = toDevice(frame, outline[0]), radius = (roomy && !hasIcon ? 5 : 2) * density;
  context.fillStyle = colour;
  if (!roomy) return context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.lineWidth = 3 * density;
  context.strokeStyle = "#15161acc";
  context.stroke();
  context.fill();
}

function drawName(frame: Frame, shown: ShownObject): void {
  const { object: { name, type, shape }, box } = shown;
  // A picture says what the type is well enough.
  if (!name && (!type || shape === "tile" || shown.type?.tileset)) return;
  const { x, y } = toDevice(frame, { x: box.x + box.width / 2, y: box.y + 1 });
  const above = { x, y: y - (LABEL_HEIGHT + (box.height > 2 ? 4 : 9)) * frame.density };
  drawLabel(frame, name || type, objectColour(shown).slice(0, 7), above, 0.5);
}
