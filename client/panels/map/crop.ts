import { GroutError } from "../../../shared/error.ts";
import { lazyClip } from "../../../shared/map/edits/patches.ts";
import { intersect, union } from "../../../shared/map/rect.ts";
import { contentBounds, layerBounds, planesOf } from "../../../shared/map/snapshot.ts";
import type { TileMap } from "../../../shared/map/tile-map.ts";
import { objectBox, objectOutline } from "../../../shared/picture/object-shapes.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { liesInCells } from "../../canvas/marks.ts";

/** Shrinks the map to the cells and objects that it shows. Cells already outside it do not count. */
export function cropToContent(map: TileMap): void {
  const { view } = map, projection = projectionOf(view);
  const cells = new Map(view.layers.map((layer) => {
    const { tiles, bits } = planesOf(view, layer.id), area = layerBounds(view, layer);
    return [layer.id, { tiles: lazyClip(tiles, area), bits: lazyClip(bits, area) }];
  }));
  let box = contentBounds({ ...view, cells });
  for (const object of view.objects) {
    if (box && liesInCells(projection, objectBox(view, object), box)) continue;
    const corners = objectOutline(view, object).map(({ x, y }) => projection.toCells(x, y));
    const xs = corners.map(({ x }) => x), ys = corners.map(({ y }) => y);
    const x = Math.floor(Math.min(...xs)), y = Math.floor(Math.min(...ys));
    const width = Math.ceil(Math.max(...xs)) - x || 1, height = Math.ceil(Math.max(...ys)) - y || 1;
    const covered = { x, y, width, height };
    const inside = intersect(covered, view.settings.bounds ?? covered);
    if (inside) box = union(box, inside);
  }
  if (!box) throw new GroutError("The map is empty, so there is nothing to crop to.");
  map.updateSettings({ bounds: box });
}
