// The selected objects, and finding objects under the pointer.
import memoizeOne from "memoize-one";
import type { Id } from "../../../shared/map/id.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { objectHit } from "../../../shared/picture/object-shapes.ts";
import type { Editor } from "../../editor.ts";
import { assertEditable, whyLocked } from "../surface.ts";

/** How near the pointer has to be to a line or a handle, in screen pixels. */
const REACH = 6;

/** The same in picture pixels. */
export function reachOf({ camera }: Editor): number {
  return REACH / camera.view.value.zoom;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Every button and panel asks, after each change. */
const withIds = memoizeOne((objects: readonly MapObject[], ids: readonly Id[]) => {
  const wanted = idSet(ids);
  return objects.filter(({ id }) => wanted.has(id));
});
const idSet = memoizeOne((ids: readonly Id[]) => new Set(ids));

/** Bottom first, without any that have been deleted. */
export function selectedObjects(editor: Editor): MapObject[] {
  const ids = editor.toolbox.selectedObjects.value;
  return ids.length === 0 ? [] : withIds(editor.view.value.objects, ids);
}

/** The selected objects, or a refusal if any of them cannot be edited. */
export function editableObjects(editor: Editor): MapObject[] {
  const objects = selectedObjects(editor), { layers } = editor.map.view;
  for (const id of new Set(objects.map(({ layer }) => layer))) {
    assertEditable(editor, findById(layers, id));
  }
  return objects;
}

export function selectObjects({ toolbox }: Editor, objects: readonly { id: Id }[]): void {
  toolbox.selectedObjects.value = objects.map(({ id }) => id);
}

/** Those that show and are not locked, bottom first. */
export function reachableObjects(editor: Editor): MapObject[] {
  const { layers, objects } = editor.map.view;
  const byLayer = Map.groupBy(objects, ({ layer }) => layer);
  return layers.flatMap((layer) =>
    (byLayer.has(layer.id) && !whyLocked(editor, layer)) ? byLayer.get(layer.id)! : []
  )
    .filter(({ visible }) => visible);
}

/** Topmost first. */
export function objectsAt(editor: Editor, point: Point): MapObject[] {
  const map = editor.map.view, reach = reachOf(editor);
  const hit = (slack: number) => (object: MapObject) =>
    objectHit(map, object, point, object.shape === "point" ? reach * 1.5 : slack);
  const near = reachableObjects(editor).filter(hit(reach)).reverse();
  // Of two that touch, the one that the pointer is in comes before the one that it is beside.
  const within = near.filter((object) => object.shape === "polyline" || hit(0)(object));
  return within.length > 0 ? within : near;
}
