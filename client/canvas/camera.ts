import { type Signal, signal } from "@preact/signals";
import type { Point } from "../../shared/map/rect.ts";

/** What part of the picture is on screen. Screen points are CSS pixels from the canvas's corner. */
export class Camera {
  /** The picture pixel at the centre of the canvas, and CSS pixels per picture pixel. */
  readonly view: Signal<Point & { zoom: number }> = signal({ x: 0, y: 0, zoom: 1 });
  readonly size: Signal<{ width: number; height: number }> = signal({ width: 0, height: 0 });

  toPicture(screen: Point): Point {
    const { x, y, zoom } = this.view.peek(), { width, height } = this.size.peek();
    return { x: x + (screen.x - width / 2) / zoom, y: y + (screen.y - height / 2) / zoom };
  }

  toScreen(picture: Point): Point {
    const { x, y, zoom } = this.view.peek(), { width, height } = this.size.peek();
    return { x: (picture.x - x) * zoom + width / 2, y: (picture.y - y) * zoom + height / 2 };
  }
}
