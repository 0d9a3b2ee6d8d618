import { type Signal, signal } from "@preact/signals";
import type { Id } from "../../shared/map/id.ts";

/** What the inspector shows while no object is selected. */
export type Subject =
  | { kind: "layer" }
  | { kind: "terrain" | "tileset" | "objectType"; id: Id }
  | { kind: "tiles"; id: Id; tiles: readonly number[] };

/** What my panels show. None of it is shared. */
export class PanelState {
  readonly subject: Signal<Subject> = signal({ kind: "layer" });
  readonly paletteTab: Signal<string> = signal("paint");
  readonly sideTab: Signal<string> = signal("inspect");
  readonly paletteOpen: Signal<boolean> = signal(true);
  readonly sideOpen: Signal<boolean> = signal(true);
  /** The tileset in the palette. */
  readonly tileset: Signal<Id> = signal(0);
  readonly closedGroups: Signal<ReadonlySet<Id>> = signal(new Set());

  showSide(tab: string): void {
    this.sideOpen.value = true;
    this.sideTab.value = tab;
  }
}

/** Puts an id into a set, or takes it out. */
export function toggle(set: Signal<ReadonlySet<Id>>, id: Id): void {
  const next = new Set(set.peek());
  if (!next.delete(id)) next.add(id);
  set.value = next;
}
