// Teammates' cursors, selections and pings.
import { effect } from "@preact/signals";
import { inherited } from "../../shared/map/layer-tree.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import type { Editor, Teammate } from "../editor.ts";
import { type Ping, PING_MS } from "./display.ts";
import { drawLabel, type Frame, strokeOutline, toDevice } from "./marks.ts";

const ARROW = [[0, 0], [0, 15], [4, 11.5], [11, 11]];
/** How far a cursor and its name can stick out, in CSS pixels. */
const CURSOR_REACH = 240;

export function colourOf({ colour }: Teammate): string {
  return colour?.slice(0, 7) ?? "#7b7f90";
}

export function drawTeammates(frame: Frame, map: Snapshot, teammates: readonly Teammate[]): void {
  const projection = projectionOf(map);
  for (const teammate of teammates) drawSelection(frame, map, teammate);
  for (const teammate of teammates) {
    const { cursor } = teammate;
    if (cursor) {
      drawCursor(frame, toDevice(frame, projection.fromCells(cursor.x, cursor.y)), teammate);
    }
  }
}

function drawSelection(frame: Frame, map: Snapshot, teammate: Teammate): void {
  if (!teammate.selection) return;
  const layer = findById(map.layers, teammate.layer ?? 0);
  const { offsetX = 0, offsetY = 0 } = layer ? inherited(map.layers, layer) : {};
  const outline = projectionOf(map, layer).areaOutline(teammate.selection)
    .map(({ x, y }) => ({ x: x + offsetX, y: y + offsetY }));
  strokeOutline(frame, outline, true, colourOf(teammate), 2);
}

function drawCursor(frame: Frame, { x, y }: Point, teammate: Teammate): void {
  const { context, density } = frame, reach = CURSOR_REACH * density;
  if (x < -reach || y < -reach || x > frame.width || y > frame.height) return;
  context.beginPath();
  for (const [across, down] of ARROW) context.lineTo(x + across * density, y + down * density);
  context.closePath();
  context.lineJoin = "round";
  context.lineWidth = 2.5 * density;
  context.strokeStyle = "#ffffff";
  context.stroke();
  context.fillStyle = colourOf(teammate);
  context.fill();
  const beside = { x: x + 10 * density, y: y + 15 * density };
  if (teammate.name) drawLabel(frame, teammate.name, colourOf(teammate), beside);
}

const RINGS = 3, RING_RADIUS = 44;

/** One that is out of sight shows at the nearest edge. Returns whether any is still running. */
export function drawPings(frame: Frame, map: Snapshot, pings: readonly Ping[]): boolean {
  const { context, density } = frame, now = performance.now();
  const running = pings.filter(({ time }) => now - time < PING_MS);
  for (const ping of running) {
    const { x, y } = toDevice(frame, projectionOf(map).fromCells(ping.x, ping.y));
    const inside = (at: number, length: number) => Math.max(0, Math.min(length, at));
    context.strokeStyle = ping.colour;
    context.lineWidth = 3 * density;
    for (let ring = 0; ring < RINGS; ring++) {
      const grown = (now - ping.time) / PING_MS * 2 - ring / (RINGS - 1);
      if (grown <= 0 || grown >= 1) continue;
      context.globalAlpha = 1 - grown * grown;
      context.beginPath();
      const radius = grown * RING_RADIUS * density;
      context.arc(inside(x, frame.width), inside(y, frame.height), radius, 0, 2 * Math.PI);
      context.stroke();
    }
  }
  context.globalAlpha = 1;
  return running.length > 0;
}

/** Shows each new ping, but not those made before I saw the teammate. Returns the way to stop. */
export function watchPings({ teammates, display }: Editor): () => void {
  let counts = new Map<number, number | undefined>();
  return effect(() => {
    for (const teammate of teammates.value) {
      const { client, ping } = teammate;
      if (ping && counts.has(client) && counts.get(client) !== ping.count) {
        display.ping(ping, colourOf(teammate));
      }
    }
    counts = new Map(teammates.value.map(({ client, ping }) => [client, ping?.count]));
  });
}
