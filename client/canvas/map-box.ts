import { chunkRect } from "../../shared/map/cells/chunk.ts";
import { grow, type Rect, union } from "../../shared/map/rect.ts";
import { contentBounds, type Snapshot } from "../../shared/map/snapshot.ts";
import { projectionOf } from "../../shared/picture/projection.ts";

/** What an infinite map shows while it is empty. */
const BLANK_PAGE: Rect = { x: 0, y: 0, width: 40, height: 24 };

/** The part of the picture to fit on screen. */
export function mapBox(map: Snapshot): Rect {
  const content = map.settings.bounds ? null : contentBounds(map);
  return projectionOf(map).areaBox(
    map.settings.bounds ?? (content ? grow(content, 4) : BLANK_PAGE),
  );
}

/** The same for a map with bounds. For an infinite one it goes by whole chunks, and reads none. */
export function roughMapBox(map: Snapshot): Rect {
  if (map.settings.bounds) return mapBox(map);
  let box: Rect | null = null;
  for (const layer of map.layers) {
    let cells: Rect | null = null;
    for (const key of map.cells.get(layer.id)?.tiles.keys() ?? []) {
      cells = union(cells, chunkRect(key));
    }
    if (cells) box = union(box, projectionOf(map, layer).areaBox(cells));
  }
  return box ?? projectionOf(map).areaBox(BLANK_PAGE);
}
