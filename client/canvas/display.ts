import { type Signal, signal } from "@preact/signals";
import type { Plane, PlaneName } from "../../shared/map/cells/plane.ts";
import type { Id } from "../../shared/map/id.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import type { Camera } from "./camera.ts";

/** Cells shown as if they were written, autotiled with their neighbours. */
export interface PreviewPatch {
  layer: Id;
  plane: PlaneName;
  patch: Plane;
}

/** Records shown as if they were in the map. One with the id of a real record replaces it. */
export type PreviewRecords = Partial<
  Pick<Snapshot, "objects" | "tilesets" | "terrains" | "objectTypes">
>;

/** A spot that someone calls attention to, in cells. */
export interface Ping extends Point {
  colour: string;
  /** When, by `performance.now()`. */
  time: number;
}

export const PING_MS = 1800;

/** Draws above the map, in CSS pixels. It runs again whenever a signal that it read changes. */
export type Overlay = (context: CanvasRenderingContext2D, camera: Camera) => void;

/** How I see the map. None of it is shared. */
export class Display {
  readonly grid: Signal<boolean> = signal(true);
  readonly animation: Signal<boolean> = signal(true);
  readonly objectNames: Signal<boolean> = signal(true);
  readonly hiddenLayers: Signal<ReadonlySet<Id>> = signal(new Set());
  readonly dimOthers: Signal<boolean> = signal(false);
  /** The user bits that are shown as coloured overlays on the active layer. */
  readonly shownBits: Signal<number> = signal(0);
  /** What the tool in hand would write. */
  readonly preview: Signal<readonly PreviewPatch[]> = signal([]);
  readonly previewRecords: Signal<PreviewRecords> = signal({});
  /** Shown in place of the live map, as when looking at a version. */
  readonly substitute: Signal<Snapshot | null> = signal(null);
  readonly overlays: Signal<readonly Overlay[]> = signal([]);
  readonly pings: Signal<readonly Ping[]> = signal([]);

  /** Shows a ping on my screen. Teammates' pings appear by themselves. */
  ping({ x, y }: Point, colour: string): void {
    const time = performance.now();
    const running = this.pings.peek().filter((ping) => time - ping.time < PING_MS);
    this.pings.value = [...running, { x, y, colour, time }];
  }

  /** Returns the function that removes it. */
  addOverlay(overlay: Overlay): () => void {
    this.overlays.value = [...this.overlays.peek(), overlay];
    return () => this.overlays.value = this.overlays.peek().filter((other) => other !== overlay);
  }
}
