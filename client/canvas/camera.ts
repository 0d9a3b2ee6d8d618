import { type Signal, signal } from "@preact/signals";
import type { Point, Rect } from "../../shared/map/rect.ts";

/** The picture pixel at the centre of the canvas, and CSS pixels per picture pixel. */
export interface View extends Point {
  zoom: number;
}

const MIN_ZOOM = 0.03, MAX_ZOOM = 32;
const ZOOM_STEPS = [
  ...Array.from({ length: 14 }, (_, nth) => 2 ** (nth - 16)),
  ...[0.25, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32],
];
const FIT_MARGIN = 24, MAX_FIT_ZOOM = 6;
const UNPLACED: View = { x: 0, y: 0, zoom: 1 };

/** What part of the picture is on screen. Screen points are CSS pixels from the canvas's corner. */
export class Camera {
  readonly view: Signal<View> = signal(UNPLACED);
  readonly size: Signal<{ width: number; height: number }> = signal({ width: 0, height: 0 });
  /** The map's box. However large it is, one can zoom out far enough to see it all. */
  extent: Rect | null = null;

  /** Whether anyone has chosen a view. If not, the canvas fits the map when it appears. */
  get isPlaced(): boolean {
    return this.view.peek() !== UNPLACED;
  }

  /** The part of the picture that is on screen. */
  get box(): Rect {
    const { zoom } = this.view.value, { width, height } = this.size.value;
    return { ...this.toPicture({ x: 0, y: 0 }), width: width / zoom, height: height / zoom };
  }

  toPicture(screen: Point): Point {
    const { x, y, zoom } = this.view.peek(), { width, height } = this.size.peek();
    return { x: x + (screen.x - width / 2) / zoom, y: y + (screen.y - height / 2) / zoom };
  }

  toScreen(picture: Point): Point {
    const { x, y, zoom } = this.view.peek(), { width, height } = this.size.peek();
    return { x: (picture.x - x) * zoom + width / 2, y: (picture.y - y) * zoom + height / 2 };
  }

  moveTo({ x, y, zoom }: View): void {
    if ([x, y, zoom].every(Number.isFinite)) this.view.value = { x, y, zoom: this.#allowed(zoom) };
  }

  centreOn({ x, y }: Point): void {
    this.moveTo({ x, y, zoom: this.view.peek().zoom });
  }

  /** The map moves this far on screen. */
  panBy(dx: number, dy: number): void {
    const { x, y, zoom } = this.view.peek();
    this.moveTo({ x: x - dx / zoom, y: y - dy / zoom, zoom });
  }

  /** What lies under the screen point stays there; without one, what lies at the centre. */
  zoomTo(wanted: number, screen?: Point): void {
    const view = this.view.peek(), fixed = screen ? this.toPicture(screen) : view;
    const zoom = this.#allowed(wanted), kept = view.zoom / zoom;
    const x = fixed.x + (view.x - fixed.x) * kept, y = fixed.y + (view.y - fixed.y) * kept;
    this.moveTo({ x, y, zoom });
  }

  zoomAbout(screen: Point, factor: number): void {
    this.zoomTo(this.view.peek().zoom * factor, screen);
  }

  /** In or out to the next round zoom. */
  zoomStep(direction: 1 | -1, screen?: Point): void {
    const { zoom } = this.view.peek();
    const next = direction > 0
      ? ZOOM_STEPS.find((step) => step > zoom * 1.02)
      : ZOOM_STEPS.findLast((step) => step < zoom / 1.02);
    this.zoomTo(next ?? zoom, screen);
  }

  /** Shows the whole of a part of the picture, at a zoom that keeps pixel art even. */
  fit(box: Rect): void {
    const most = Math.min(MAX_FIT_ZOOM, this.#zoomToFit(box));
    const zoom = most >= 2 ? Math.floor(most) : most >= 1 ? Math.floor(most * 4) / 4 : most;
    this.view.value = { x: box.x + box.width / 2, y: box.y + box.height / 2, zoom };
  }

  /** Pans just far enough to bring a part of the picture on screen. */
  reveal({ x, y, width, height }: Rect): void {
    const from = this.toScreen({ x, y }), to = this.toScreen({ x: x + width, y: y + height });
    const shift = (start: number, end: number, room: number) =>
      Math.max(FIT_MARGIN - start, Math.min(0, room - FIT_MARGIN - end));
    const size = this.size.peek();
    const dx = shift(from.x, to.x, size.width), dy = shift(from.y, to.y, size.height);
    if (dx !== 0 || dy !== 0) this.panBy(dx, dy);
  }

  #zoomToFit(box: Rect): number {
    const { width, height } = this.size.peek();
    const room = (length: number) => Math.max(1, length / 2, length - 2 * FIT_MARGIN);
    return Math.min(room(width) / box.width, room(height) / box.height);
  }

  #allowed(zoom: number): number {
    // Until the map is known, a view that was saved is taken on trust.
    const least = this.extent ? Math.min(MIN_ZOOM, this.#zoomToFit(this.extent) / 2) : 1e-6;
    return Math.min(MAX_ZOOM, Math.max(least, zoom));
  }
}
