import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Id } from "../shared/map/id.ts";
import { findById } from "../shared/map/records/record.ts";
import type { Layer } from "../shared/map/records/schemas.ts";
import type { Snapshot } from "../shared/map/snapshot.ts";
import type { TileMap } from "../shared/map/tile-map.ts";
import { LiveMap } from "../shared/sync/live-map.ts";
import type { Presence } from "../shared/sync/presence.ts";
import { Camera } from "./canvas/camera.ts";
import { Display } from "./canvas/display.ts";
import { PanelState } from "./panels/panel-state.ts";
import { Toolbox } from "./tools/toolbox.ts";

export interface Teammate extends Presence {
  /** Their Yjs client id. */
  client: number;
}

/** One open map, with everything personal about how I work on it. It needs no DOM. */
export class Editor {
  readonly map: TileMap;
  /** `map.view` as a signal. It changes with the records; for cells, listen to `map.cellChanges`. */
  readonly view: ReadonlySignal<Snapshot>;
  readonly camera: Camera = new Camera();
  readonly display: Display = new Display();
  readonly toolbox: Toolbox = new Toolbox();
  readonly panels: PanelState = new PanelState();
  /** Changes with every cursor move, so panels read it only through a `computed`. */
  readonly teammates: Signal<readonly Teammate[]> = signal([]);
  /** The layer that I last chose. */
  readonly chosenLayer: Signal<Id> = signal(0);
  /** The chosen layer, or while that does not exist the lowest tile layer. */
  readonly activeLayer: ReadonlySignal<Layer | undefined> = computed(() => {
    const { layers } = this.view.value;
    return findById(layers, this.chosenLayer.value) ?? layers.find(({ kind }) => kind === "tile");
  });

  constructor(map: TileMap) {
    const view = signal(map.view);
    map.recordChanges.on(() => view.value = map.view);
    this.map = map;
    this.view = view;
  }

  /** The same map, if it is on a server. */
  get live(): LiveMap | null {
    return this.map instanceof LiveMap ? this.map : null;
  }
}
