import {
  CHUNK_SIDE,
  type ChunkKey,
  chunkRect,
  slotBounds,
} from "../../../shared/map/cells/chunk.ts";
import type { Region } from "../../../shared/map/cells/region.ts";
import { inherited } from "../../../shared/map/layer-tree.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import { intersect, type Point, type Rect } from "../../../shared/map/rect.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import type { Camera } from "../../canvas/camera.ts";
import { Pen } from "../../tools/overlays/pen.ts";
import { edgesIn } from "../../tools/overlays/region-edges.ts";
import type { Changes } from "./changes.ts";

const COLOUR = "#ff3df0", TINT = `${COLOUR}4d`;
/** With more changed chunks in sight, each shows as the box round its changes, to keep frames quick. */
const MOST_EXACT_CHUNKS = 48;

const boxes = new WeakMap<Uint8Array, Rect>();

function boxOf(key: ChunkKey, members: Uint8Array): Rect {
  if (!boxes.has(members)) {
    const isFull = !members.includes(0);
    boxes.set(members, isFull ? chunkRect(key) : slotBounds(key, (slot) => members[slot] === 1)!);
  }
  return boxes.get(members)!;
}

/** A chunk's members as stretches of rows, each at most `longest` cells. */
function runsOf(key: ChunkKey, members: Uint8Array, longest: number): Rect[] {
  const { x, y } = chunkRect(key), runs: Rect[] = [];
  for (let row = 0; row < CHUNK_SIDE; row++) {
    for (let column = 0, run: Rect | null = null; column < CHUNK_SIDE; column++) {
      if (!members[row * CHUNK_SIDE + column]) run = null;
      else if (run && run.width < longest) run.width++;
      else runs.push(run = { x: x + column, y: y + row, width: 1, height: 1 });
    }
  }
  return runs;
}

function drawRegion(
  context: CanvasRenderingContext2D,
  camera: Camera,
  map: Snapshot,
  { layer, region }: { layer: Layer; region: Region },
): void {
  const projection = projectionOf(map, layer), { offsetX, offsetY } = inherited(map.layers, layer);
  const { box } = camera, isStaggered = /staggered|hexagonal/.test(map.settings.orientation);
  const sight = projection.cellsIn({ ...box, x: box.x - offsetX, y: box.y - offsetY });
  const chunks = [...region.chunks].filter(([key]) => intersect(chunkRect(key), sight));
  const isExact = chunks.length <= MOST_EXACT_CHUNKS / (isStaggered ? 4 : 1);
  const trace = (corners: Point[]) =>
    corners.forEach((corner, nth) => {
      const { x, y } = camera.toScreen({ x: corner.x + offsetX, y: corner.y + offsetY });
      if (nth === 0) context.moveTo(x, y);
      else context.lineTo(x, y);
    });

  // A path a chunk: filling one path of many thousand shapes is far slower.
  for (const [key, members] of chunks) {
    const areas = isExact
      ? runsOf(key, members, isStaggered ? 1 : CHUNK_SIDE)
      : [boxOf(key, members)];
    context.beginPath();
    for (const area of areas) {
      const isCell = isExact && isStaggered;
      trace(isCell ? projection.cellOutline(area.x, area.y) : projection.areaOutline(area));
      context.closePath();
    }
    context.fill();
    if (isExact && !isStaggered) {
      const edges = edgesIn(region, key);
      context.beginPath();
      for (let at = 0; at < edges.length; at += 4) {
        trace([0, 2].map((end) => projection.fromCells(edges[at + end], edges[at + end + 1])));
      }
    }
    // Far out, a few changed cells would be too small to see without their line.
    if (isExact || areas[0].width < CHUNK_SIDE || areas[0].height < CHUNK_SIDE) context.stroke();
  }
}

/** Highlights changes on the picture of `map`. */
export function drawChanges(
  context: CanvasRenderingContext2D,
  camera: Camera,
  map: Snapshot,
  changes: Changes,
): void {
  context.fillStyle = TINT;
  context.strokeStyle = COLOUR;
  context.lineWidth = 2;
  for (const changed of changes.layers) drawRegion(context, camera, map, changed);
  new Pen(context, camera).outlines(changes.outlines, { colour: COLOUR, width: 2 });
}
