import { type Signal, signal } from "@preact/signals";
import type { Region } from "../../shared/map/cells/region.ts";
import type { Id } from "../../shared/map/id.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Brush } from "./brush.ts";

/** The tool in hand, what it paints with, and what it has selected. */
export class Toolbox {
  readonly tool: Signal<string> = signal("brush");
  readonly brush: Signal<Brush | null> = signal(null);
  /** The active layer's cell under the pointer or the keyboard cursor. */
  readonly pointedCell: Signal<Point | null> = signal(null);
  readonly selection: Signal<Region | null> = signal(null);
  readonly selectedObjects: Signal<readonly Id[]> = signal([]);
}
