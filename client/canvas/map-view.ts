// The editor's canvas, a frame at a time. Preact plays no part in it.
import { effect } from "@preact/signals";
import type { Scene } from "../../shared/picture/scene.ts";
import type { Editor } from "../editor.ts";
import type { View } from "./camera.ts";
import { drawBackground, drawEdge } from "./draw-ground.ts";
import { drawGrid } from "./draw-grid.ts";
import { drawObjects } from "./draw-objects.ts";
import { drawPings, drawTeammates, watchPings } from "./draw-teammates.ts";
import { LivePicture } from "./live-picture.ts";
import { mapBox, roughMapBox } from "./map-box.ts";
import { type Frame, frameOf } from "./marks.ts";
import { shownInEditor } from "./shown-map.ts";
import { guarded, Surface } from "./surface.ts";

/** How long a frame may spend on panes while the view moves, and while it is still. */
const MOVING_BUDGET_MS = 4, STILL_BUDGET_MS = 9;
/** Where frames are slow anyway, panes get this share of each, or they would never catch up. */
const SLOW_FRAME_SHARE = 0.3, MOST_BUDGET_MS = 20;
/** A zoom that has not changed for this long gets panes of its own. */
const ZOOM_SETTLES_MS = 150;
/** Below this scale there may be thousands of objects in sight, so the panes hold their outlines. */
const OUTLINES_BELOW = 0.4;
const ANIMATES_FROM = 0.25;

export class MapView {
  readonly #editor: Editor;
  readonly #surface: Surface;
  readonly #picture: LivePicture;
  readonly #stops: (() => void)[];
  #lastView: View | undefined;
  #zoomedAt = -Infinity;
  /** The time of the last frame, if it left panes undone. */
  #behindSince = Infinity;

  constructor(editor: Editor, canvas: HTMLCanvasElement) {
    const { camera, display, view } = this.#editor = editor;
    const surface = this.#surface = new Surface(canvas, (time) => this.#draw(time));
    this.#picture = new LivePicture(
      editor.map,
      shownInEditor(editor),
      OUTLINES_BELOW,
      surface.redraw,
    );
    // When the GPU has been reset, every canvas is blank.
    canvas.oncontextrestored = () => (this.#picture.panes.clear(), surface.redraw());
    this.#stops = [
      watchPings(editor),
      effect(() => {
        const { width, height } = surface.size.value;
        camera.size.value = { width, height };
        if (!camera.isPlaced && width > 0 && height > 0) camera.fit(mapBox(view.peek()));
      }),
      effect(() => {
        camera.extent = roughMapBox(display.substitute.value ?? view.value);
      }),
    ];
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#surface.dispose();
    this.#picture.dispose();
  }

  #draw(time: number): void {
    const { camera, display } = this.#editor, surface = this.#surface, { panes } = this.#picture;
    const view = camera.view.value, last = this.#lastView ?? view;
    const share = Math.min(MOST_BUDGET_MS, (time - this.#behindSince) * SLOW_FRAME_SHARE);
    const budget = Math.max(share, view === last ? STILL_BUDGET_MS : MOVING_BUDGET_MS);
    const deadline = performance.now() + budget;
    if (view.zoom !== last.zoom) this.#zoomedAt = time;
    this.#lastView = view;
    this.#picture.takeCellChanges();
    const frame = frameOf(surface, view), scene = this.#picture.scene();

    // Panes are copied pixel for pixel, or enlarged. While the zoom changes, a power of two will do.
    const exact = Math.min(1, frame.scale), settlesAt = this.#zoomedAt + ZOOM_SETTLES_MS;
    const scale = time < settlesAt && !panes.has(exact) ? 2 ** Math.round(Math.log2(exact)) : exact;
    const animates = display.animation.value && scale >= ANIMATES_FROM;
    panes.advance(animates ? time : 0);
    const finished = panes.update(scene, frame, scale, this.#picture.awaitsSheet ? null : deadline);
    this.#behindSince = finished ? Infinity : time;

    drawBackground(frame, scene.map);
    drawEdge(frame, scene.map);
    panes.draw(frame.context, frame);
    this.#drawMarks(frame, scene, scale);
    const pinging = drawPings(frame, scene.map, display.pings.value);

    const busy = !finished || scale !== exact || this.#picture.isLoading;
    frame.context.canvas.toggleAttribute("data-drawing", busy);
    if (!finished || pinging) surface.redraw();
    else if (scale !== exact) surface.redrawIn(settlesAt - time);
    else if (animates) surface.redrawIn(panes.until - time);
  }

  #drawMarks(frame: Frame, scene: Scene, paneScale: number): void {
    const { camera, display, teammates, activeLayer } = this.#editor, { context, density } = frame;
    if (display.grid.value) drawGrid(frame, scene.map, activeLayer.value);
    if (paneScale >= OUTLINES_BELOW) drawObjects(frame, scene, display.objectNames.value);
    for (const overlay of display.overlays.value) {
      context.save();
      context.scale(density, density);
      guarded(() => overlay(context, camera));
      context.restore();
    }
    if (!display.substitute.value) drawTeammates(frame, scene.map, teammates.value);
  }
}
