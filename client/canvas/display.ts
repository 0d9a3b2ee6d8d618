import { type Signal, signal } from "@preact/signals";
import type { Plane, PlaneName } from "../../shared/map/cells/plane.ts";
import type { Id } from "../../shared/map/id.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import type { Camera } from "./camera.ts";

/** Cells shown as if they were written, autotiled with their neighbours. */
export interface PreviewPatch {
  layer: Id;
  plane: PlaneName;
  patch: Plane;
}

/** Draws above the map, in CSS pixels. It runs again whenever a signal that it read changes. */
export type Overlay = (context: CanvasRenderingContext2D, camera: Camera) => void;

/** How I see the map. None of it is shared. */
export class Display {
  readonly grid: Signal<boolean> = signal(true);
  readonly hiddenLayers: Signal<ReadonlySet<Id>> = signal(new Set());
  readonly dimOthers: Signal<boolean> = signal(false);
  /** The user bits that are shown as coloured overlays on the active layer. */
  readonly shownBits: Signal<number> = signal(0);
  /** What the tool in hand would write. */
  readonly preview: Signal<readonly PreviewPatch[]> = signal([]);
  /** Shown in place of the live map, as when looking at a version. */
  readonly substitute: Signal<Snapshot | null> = signal(null);
  readonly overlays: Signal<readonly Overlay[]> = signal([]);

  /** Returns the function that removes it. */
  addOverlay(overlay: Overlay): () => void {
    this.overlays.value = [...this.overlays.peek(), overlay];
    return () => this.overlays.value = this.overlays.peek().filter((other) => other !== overlay);
  }
}
