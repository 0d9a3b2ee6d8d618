// Keeps cached panes true to a map that changes, by working out what each change touches.
import type { ReadonlySignal } from "@preact/signals";
import { affectedArea, layersAffectEachOther } from "../../shared/autotile/resolve.ts";
import { chunkRect, slotBounds } from "../../shared/map/cells/chunk.ts";
import type { Id } from "../../shared/map/id.ts";
import { type Rect, union } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import {
  boxCoveredBy,
  type Scene,
  sceneOf,
  type ShownObject,
  withObjects,
} from "../../shared/picture/scene.ts";
import { SpriteCache } from "../../shared/picture/sprite-cache.ts";
import type { PreviewPatch } from "./display.ts";
import { ImageCache } from "./image-cache.ts";
import { PaneCache } from "./pane-cache.ts";
import { type Shown, withPreview } from "./shown-map.ts";

interface Changed {
  layer: Id;
  area: Rect;
}

/** More changes than this at once are treated as the box round them. */
const MOST_CHANGES = 128;
const MOST_WAITING = 256;
const SHEET_WAIT_MS = 400;

export class LivePicture {
  readonly panes: PaneCache;
  readonly #images: ImageCache;
  readonly #sprites: SpriteCache;
  readonly #source: ReadonlySignal<Shown>;
  readonly #stopListening: () => void;
  readonly #waiting: (readonly Changed[])[] = [];
  #sheetsDue = 0;
  #last: { shown: Shown; scene: Scene; images: number } | undefined;

  /** `changed` is called when cells change. Everything else is in the signals that `scene` reads. */
  constructor(
    map: TileMap,
    source: ReadonlySignal<Shown>,
    outlinesBelow: number,
    changed: () => void,
  ) {
    this.#source = source;
    this.#images = ImageCache.of(map.images);
    this.#sprites = new SpriteCache(this.#images.pixels);
    this.panes = new PaneCache(this.#sprites, outlinesBelow);
    this.#stopListening = map.cellChanges.on((changes) => {
      // No frames are drawn in a hidden tab.
      if (this.#waiting.push(changes) > MOST_WAITING) this.takeCellChanges();
      changed();
    });
  }

  /** Makes stale what the cells changed since the last call have touched. Call it before `scene`. */
  takeCellChanges(): void {
    for (const changes of this.#waiting.splice(0)) {
      if (this.#last) this.#invalidateCells(this.#last.scene, changes);
    }
  }

  /** The scene as it is now. Whatever differs from the last one becomes stale. */
  scene(): Scene {
    const shown = this.#source.value, images = this.#images.version.value, last = this.#last;
    if (last?.shown === shown && last.images === images) return last.scene;
    const map = withPreview(shown);
    let scene: Scene;
    if (last?.images !== images) this.#sprites.clear();
    if (last?.images === images && looksTheSame(last.shown, shown)) {
      const sameObjects = last.shown.map.objects === map.objects;
      scene = sameObjects ? { ...last.scene, map } : withObjects(last.scene, map);
      if (!sameObjects) this.#invalidateBoxes(changedObjects(last.scene, scene));
      if (last.shown.preview !== shown.preview) {
        this.#invalidateCells(scene, [...last.shown.preview, ...shown.preview].flatMap(cellsOf));
      }
    } else {
      scene = sceneOf(map, shown.options);
      this.panes.invalidateAll();
      if (last?.shown.map.tilesets !== map.tilesets) this.#loadSheets(map);
    }
    this.#last = { shown, scene, images };
    return scene;
  }

  get isLoading(): boolean {
    return this.#images.isLoading;
  }

  /** A new sheet is about to arrive, so the old picture is better than one with holes. */
  get awaitsSheet(): boolean {
    return this.isLoading && performance.now() < this.#sheetsDue;
  }

  dispose(): void {
    this.#stopListening();
    this.panes.clear();
  }

  #loadSheets({ tilesets }: Snapshot): void {
    const pending = tilesets.filter(({ image }) =>
      image && this.#images.pixels(image) === undefined
    );
    if (pending.length > 0) this.#sheetsDue = performance.now() + SHEET_WAIT_MS;
  }

  #invalidateCells(scene: Scene, changes: readonly Changed[]): void {
    const everyLayer = layersAffectEachOther(scene.map);
    for (const shown of scene.layers) {
      if (shown.layer.kind !== "tile") continue;
      const areas = changes.filter(({ layer }) => everyLayer || layer === shown.layer.id);
      for (const area of fewer(areas.map(({ area }) => area))) {
        this.panes.invalidate(boxCoveredBy(shown, affectedArea(area)));
      }
    }
  }

  #invalidateBoxes(boxes: Rect[]): void {
    for (const box of fewer(boxes)) this.panes.invalidate(box);
  }
}

function fewer(rects: Rect[]): Rect[] {
  return rects.length > MOST_CHANGES ? [rects.reduce(union)] : rects;
}

const LISTS = ["layers", "tilesets", "terrains", "objectTypes"] satisfies (keyof Snapshot)[];

/** Whether two views differ only in their objects and previews. */
function looksTheSame({ map: a, options }: Shown, { map: b, options: others }: Shown): boolean {
  return options === others && a.settings === b.settings && a.cells === b.cells &&
    LISTS.every((list) =>
      a[list].length === b[list].length && a[list].every((record, at) => record === b[list][at])
    );
}

/** The boxes of the objects that only one of two scenes has. */
function changedObjects(before: Scene, after: Scene): Rect[] {
  const [old, now] = [before, after].map(({ objects }) =>
    ([] as ShownObject[]).concat(...objects.values())
  );
  // Most are where they were in the list, which is far quicker to see.
  const moved = (list: ShownObject[], other: ShownObject[]) =>
    list.filter(({ object }, at) => object !== other[at]?.object);
  const gone = new Map(moved(old, now).map(({ object, box }) => [object, box]));
  const added = moved(now, old).filter(({ object }) => !gone.delete(object));
  return [...gone.values(), ...added.map(({ box }) => box)];
}

/** Patches of more chunks than this may be lazy, so only their keys are read. */
const CHUNKS_MEASURED = 16;

function cellsOf({ layer, patch }: PreviewPatch): Changed[] {
  const keys = [...patch.keys()];
  return keys.flatMap((key) => {
    if (keys.length > CHUNKS_MEASURED) return { layer, area: chunkRect(key) };
    const indices = patch.get(key)?.indices;
    const area = indices && slotBounds(key, (slot) => indices[slot] !== 0);
    return area ? { layer, area } : [];
  });
}
