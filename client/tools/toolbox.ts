import { type Signal, signal } from "@preact/signals";
import { Emitter } from "../../shared/emitter.ts";
import type { Region } from "../../shared/map/cells/region.ts";
import { type Id, randomId } from "../../shared/map/id.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Brush } from "./brush.ts";
import type { Gesture, Hint, Pointer } from "./tool.ts";

export const MAX_BRUSH_SIZE = 64;

export type SelectMode = "replace" | "add" | "subtract";

/** The tool in hand, what it paints with, and what it has selected. */
export class Toolbox {
  readonly tool: Signal<string> = signal("brush");
  /** Setting it also takes up a tool, and a layer, that can use it. */
  readonly brush: Signal<Brush | null> = signal(null);
  lastTerrain: Id = 0;
  /** The layers that I have worked on, the latest last. A tool or brush goes back to one that suits. */
  readonly recentLayers: Set<Id> = new Set();

  /** Cells across, for a brush of one terrain or tile and for the eraser. */
  readonly size: Signal<number> = signal(1);
  readonly round: Signal<boolean> = signal(false);
  /** Whether rectangles and ellipses are filled. */
  readonly filled: Signal<boolean> = signal(true);
  /** Paints the brush's cells at random, and not as a pattern. */
  readonly random: Signal<boolean> = signal(false);
  /** The share of cells that scattering paints, from 0 to 1. */
  readonly density: Signal<number> = signal(0.25);
  /** Changes after each edit, so that going over a place again scatters anew. */
  seed: number = randomId();
  readonly selectMode: Signal<SelectMode> = signal("replace");
  /** Whether the selection takes in every layer, objects included, or just the active one. */
  readonly allLayers: Signal<boolean> = signal(false);
  /** Objects snap to this many steps a cell; 0 is to whole pixels. */
  readonly snap: Signal<number> = signal(1);

  /** In the active layer's cells. */
  readonly selection: Signal<Region | null> = signal(null);
  readonly selectedObjects: Signal<readonly Id[]> = signal([]);

  /** Where the mouse, pen, finger or keyboard cursor is, in the map's cells, with fractions. */
  readonly pointer: Signal<Point | null> = signal(null);
  /** The active layer's cell under the pointer or the keyboard cursor. */
  readonly pointedCell: Signal<Point | null> = signal(null);
  /** The keyboard cursor's cell, while it shows. */
  readonly cursor: Signal<Point | null> = signal(null);
  /** The same place as tools get it. */
  lastPointer: Pointer | null = null;

  /** Counts changes to the map's cells, so that what was worked out from them can be kept. */
  cellVersion = 0;

  readonly gesture: Signal<Gesture | null> = signal(null);
  /** What the tool in hand draws above the map. */
  readonly hint: Signal<Hint> = signal({});
  hintTimer: ReturnType<typeof setTimeout> | undefined;
  /** A large edit that is being written in slices. `done` runs from 0 to 1. */
  readonly writing: Signal<{ done: number; cancel(): void } | null> = signal(null);
  /** Why something that the user tried did not happen. */
  readonly refusals: Emitter<string> = new Emitter();
}
