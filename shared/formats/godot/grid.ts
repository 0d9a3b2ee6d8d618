// The TileSet settings that lay cells out as the map does.
import type { Layer } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import { cellSize, type Snapshot } from "../../map/snapshot.ts";
import { projectionOf } from "../../picture/projection.ts";
import { gridCorner, originOf } from "../origin.ts";
import { exportArea } from "../tilemaps.ts";
import type { Lines } from "./scene.ts";
import { wholeVector } from "./values.ts";

const ISOMETRIC = "1", HALF_OFFSET_SQUARE = "2", HEXAGON = "3";
const STACKED_OFFSET = "1", DIAMOND_DOWN = "5", VERTICAL = "1";

export interface Grid {
  lines: Lines;
  /** The box round a cell. Tiles stand on its bottom-left corner. */
  cell: { width: number; height: number };
  /** A cell's corners, from its centre. */
  outline: Point[];
  /** Moves Godot's first cell onto the map's. */
  shift: Point;
}

export function gridOf(map: Snapshot, layer: Layer): Grid {
  const { orientation, staggerAxis } = map.settings, projection = projectionOf(map, layer);
  const area = exportArea(map, layer), box = projection.cellBox(area.x, area.y);
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const outline = projection.cellOutline(area.x, area.y)
    .map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
  let { width, height } = cellSize(map, layer), lines: Lines = {};
  const first = { x: 0.5, y: 0.5 };

  if (orientation === "isometric") lines = { tile_shape: ISOMETRIC, tile_layout: DIAMOND_DOWN };
  if (orientation === "staggered" || orientation === "hexagonal") {
    const next = projection.cellBox(
      area.x + +(staggerAxis === "x"),
      area.y + +(staggerAxis === "y"),
    );
    const pitch = next[staggerAxis] - box[staggerAxis];
    // Godot's hexagons overlap by exactly a quarter. Offset squares can lie at any other distance.
    const [shape, overlap] = orientation === "staggered"
      ? [ISOMETRIC, 0.5]
      : pitch % 3 === 0
      ? [HEXAGON, 0.75]
      : [HALF_OFFSET_SQUARE, 1];
    width = staggerAxis === "x" ? pitch / overlap : box.width;
    height = staggerAxis === "y" ? pitch / overlap : box.height;
    const isEven = originOf(map).staggerIndex === "even";
    if (isEven) first[staggerAxis === "y" ? "x" : "y"] = 1;
    lines = {
      tile_shape: shape,
      tile_layout: isEven && STACKED_OFFSET,
      tile_offset_axis: staggerAxis === "x" && VERTICAL,
    };
  }
  const corner = gridCorner(map, projection, area);
  return {
    lines: { ...lines, tile_size: wholeVector(width, height) },
    cell: box,
    outline,
    shift: { x: centre.x - corner.x - first.x * width, y: centre.y - corner.y - first.y * height },
  };
}
