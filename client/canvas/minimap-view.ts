import { cornersOf } from "../../shared/picture/polygon.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { grow, intersect, type Point, type Rect } from "../../shared/map/rect.ts";
import type { Scene } from "../../shared/picture/scene.ts";
import type { Editor } from "../editor.ts";
import type { View } from "./camera.ts";
import { drawBackground } from "./draw-ground.ts";
import { colourOf } from "./draw-teammates.ts";
import { LivePicture } from "./live-picture.ts";
import { roughMapBox } from "./map-box.ts";
import { boxInSight, type Frame, frameOf, strokeOutline, toDevice } from "./marks.ts";
import { plainlyShown } from "./shown-map.ts";
import { Surface } from "./surface.ts";

/** It shares each frame with the editor's canvas, so it takes little of one. */
const BUDGET_MS = 1.5;
const REST_MS = 200;
const MARGIN = 4;

/** The whole map in small, with my view and my teammates on it. */
export class MinimapView {
  readonly #editor: Editor;
  readonly #surface: Surface;
  readonly #picture: LivePicture;
  #view: View = { x: 0, y: 0, zoom: 1 };
  #cellsChanged = false;
  /** After a change, further ones are left out until this time. */
  #restsUntil = 0;
  #shown: { scene: Scene; box: Rect } | undefined;

  constructor(editor: Editor, canvas: HTMLCanvasElement) {
    this.#editor = editor;
    this.#surface = new Surface(canvas, () => this.#draw());
    this.#picture = new LivePicture(editor.map, plainlyShown(editor), 0, () => {
      this.#cellsChanged = true;
      this.#surface.redraw();
    });
  }

  /** From CSS pixels on the minimap. */
  toPicture(point: Point): Point {
    const { x, y, zoom } = this.#view, { width, height } = this.#surface.size.peek();
    return { x: x + (point.x - width / 2) / zoom, y: y + (point.y - height / 2) / zoom };
  }

  dispose(): void {
    this.#surface.dispose();
    this.#picture.dispose();
  }

  #draw(): void {
    const now = performance.now(), { panes } = this.#picture;
    if (now >= this.#restsUntil) this.#catchUp(now);
    const { scene, box } = this.#shown!, isResting = now < this.#restsUntil;
    const frame = frameOf(this.#surface, this.#view = this.#fitted(box));
    const finished = panes.update(scene, frame, Math.min(1, frame.scale), now + BUDGET_MS);
    drawBackground(frame, scene.map);
    panes.draw(frame.context, frame);
    this.#drawMyView(frame);
    for (const teammate of this.#editor.teammates.value) {
      const { cursor, view } = teammate;
      const place = cursor ? projectionOf(scene.map).fromCells(cursor.x, cursor.y) : view;
      if (place) drawDot(frame, toDevice(frame, place), colourOf(teammate));
    }
    frame.context.canvas.toggleAttribute(
      "data-drawing",
      isResting || !finished || this.#picture.isLoading,
    );
    if (!finished) this.#surface.redraw();
    else if (isResting) this.#surface.redrawIn(this.#restsUntil - now);
  }

  #catchUp(now: number): void {
    this.#picture.takeCellChanges();
    const scene = this.#picture.scene();
    if (!this.#cellsChanged && scene === this.#shown?.scene) return;
    // An infinite map may have grown.
    this.#shown = { scene, box: roughMapBox(scene.map) };
    this.#cellsChanged = false;
    this.#restsUntil = now + REST_MS;
  }

  #fitted(box: Rect): View {
    const { width, height } = this.#surface.size.value;
    const room = (length: number) => Math.max(1, length - 2 * MARGIN);
    const zoom = Math.min(room(width) / box.width, room(height) / box.height);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, zoom };
  }

  #drawMyView(frame: Frame): void {
    const sight = grow(boxInSight(frame), -2 * frame.density / frame.scale);
    const seen = intersect(this.#editor.camera.box, sight);
    if (!seen) return;
    strokeOutline(frame, cornersOf(seen), true, "#ffffffb0", 3);
    strokeOutline(frame, cornersOf(seen), true, frame.theme.accent, 1.5);
  }
}

function drawDot({ context, density }: Frame, { x, y }: Point, colour: string): void {
  context.beginPath();
  context.arc(x, y, 3.5 * density, 0, 2 * Math.PI);
  context.lineWidth = 2.5 * density;
  context.strokeStyle = "#ffffff";
  context.stroke();
  context.fillStyle = colour;
  context.fill();
}
