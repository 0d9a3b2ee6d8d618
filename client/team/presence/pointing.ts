// Showing teammates where to look, and looking where they do.
import { effect, untracked } from "@preact/signals";
import { dequal } from "dequal/lite";
import { findById } from "../../../shared/map/records/record.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { colourOf } from "../../canvas/draw-teammates.ts";
import type { Editor, Teammate } from "../../editor.ts";
import { me } from "../../me.ts";
import { TOOLS } from "../../tools/tools.ts";

export function findTeammate({ teammates }: Editor, client: number): Teammate | undefined {
  return teammates.value.find((teammate) => teammate.client === client);
}

/** Such as "Brush on Ground, 4 × 3 selected". */
export function activityOf({ view }: Editor, { tool, layer, selection }: Teammate): string {
  const title = TOOLS.find(({ id }) => id === tool)?.title;
  if (!title) return "Viewing";
  const place = findById(view.value.layers, layer ?? 0)?.name;
  return title + (place ? ` on ${place}` : "") +
    (selection ? `, ${selection.width} × ${selection.height} selected` : "");
}

/** Calls everyone's attention to a picture pixel. */
export function ping({ map, live, display }: Editor, { x, y }: Point): void {
  const spot = projectionOf(map.view).toCells(x, y);
  display.ping(spot, me.value.colour);
  live?.setPresence({ ping: { ...spot, count: performance.now() } });
}

/** Goes to their cursor, or while that is off the map to what they see. */
export function jumpTo(editor: Editor, client: number): void {
  const teammate = findTeammate(editor, client), { camera, display, map } = editor;
  if (teammate?.view) camera.moveTo(teammate.view);
  if (!teammate?.cursor) return;
  camera.centreOn(projectionOf(map.view).fromCells(teammate.cursor.x, teammate.cursor.y));
  display.ping(teammate.cursor, colourOf(teammate));
}

/** Keeps my view on theirs. `onEnd` is called when I move it or they leave. Returns the way to stop. */
export function follow(editor: Editor, client: number, onEnd: () => void): () => void {
  const { camera } = editor;
  let theirs: Teammate["view"] = null, mine = camera.view.peek();
  return effect(() => {
    const teammate = findTeammate(editor, client);
    if (!teammate || camera.view.value !== mine) return untracked(onEnd);
    if (!teammate.view || dequal(teammate.view, theirs)) return;
    camera.moveTo(theirs = teammate.view);
    mine = camera.view.peek();
  });
}
