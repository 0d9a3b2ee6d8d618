import { GroutError } from "../../shared/error.ts";
import type { Region } from "../../shared/map/cells/region.ts";
import { lineCells } from "../../shared/map/edits/shapes.ts";
import { inherited, lineage } from "../../shared/map/layer-tree.ts";
import type { Layer } from "../../shared/map/records/schemas.ts";
import { intersect, type Point, type Rect } from "../../shared/map/rect.ts";
import { layerBounds } from "../../shared/map/snapshot.ts";
import { type Projection, projectionOf } from "../../shared/picture/projection.ts";
import type { Editor } from "../editor.ts";
import type { Tool } from "./tool.ts";

/** One layer as tools see it: its cells under the picture, offsets included. */
export class Surface {
  readonly layer: Layer;
  readonly projection: Projection;
  readonly offset: Point;
  readonly #editor: Editor;

  constructor(editor: Editor, layer: Layer) {
    const { view } = editor.map, { offsetX, offsetY } = inherited(view.layers, layer);
    this.#editor = editor;
    this.layer = layer;
    this.projection = projectionOf(view, layer);
    this.offset = { x: offsetX, y: offsetY };
  }

  /** As they are now: a teammate may resize the map during a gesture. */
  get bounds(): Rect {
    return layerBounds(this.#editor.map.view, this.layer);
  }

  /** Whether every other row or column is shifted. */
  get isStaggered(): boolean {
    return ["staggered", "hexagonal"].includes(this.#editor.map.settings.orientation);
  }

  cellAt({ x, y }: Point): Point {
    return this.projection.cellAt(x - this.offset.x, y - this.offset.y);
  }

  /** The picture pixel of a place in fractional cells. */
  fromCells(x: number, y: number): Point {
    return this.#shifted(this.projection.fromCells(x, y));
  }

  centreOf({ x, y }: Point): Point {
    const box = this.projection.cellBox(x, y);
    return this.#shifted({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }

  outlineOf({ x, y }: Point): Point[] {
    return this.projection.cellOutline(x, y).map((corner) => this.#shifted(corner));
  }

  outlineOfArea(cells: Rect): Point[] {
    return this.projection.areaOutline(cells).map((corner) => this.#shifted(corner));
  }

  toObjectPixels({ x, y }: Point): Point {
    return projectionOf(this.#editor.map.view).toObjectPixels(x - this.offset.x, y - this.offset.y);
  }

  fromObjectPixels({ x, y }: Point): Point {
    return this.#shifted(projectionOf(this.#editor.map.view).fromObjectPixels(x, y));
  }

  /** The cells on a straight line. With `joined`, each shares an edge with the next. */
  line(from: Point, to: Point, joined: boolean): Point[] {
    if (!this.isStaggered) return lineCells(from, to, joined);
    const a = this.centreOf(from), b = this.centreOf(to);
    const steps = 3 * (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) || 1;
    // Slightly off the line, which often runs exactly along an edge or through a corner.
    return Array.from({ length: steps + 1 }, (_, step) =>
      this.cellAt({
        x: a.x + (b.x - a.x) * step / steps + 0.01,
        y: a.y + (b.y - a.y) * step / steps + 0.003,
      }));
  }

  /** A shift by whole cells that keeps shapes: on a staggered grid, by pairs of rows or columns. */
  shiftBetween(from: Point, to: Point): Point {
    const shift = { x: to.x - from.x, y: to.y - from.y };
    const axis = this.#editor.map.settings.staggerAxis;
    if (this.isStaggered) shift[axis] += shift[axis] % 2;
    return shift;
  }

  /** An area that holds every cell on screen. */
  cellsOnScreen(): Rect {
    const { x, y, width, height } = this.#editor.camera.box;
    return this.projection.cellsIn({ x: x - this.offset.x, y: y - this.offset.y, width, height });
  }

  /** Null where none of the box is in the map. */
  inBounds(box: Rect): Rect | null {
    return intersect(box, this.bounds);
  }

  #shifted({ x, y }: Point): Point {
    return { x: x + this.offset.x, y: y + this.offset.y };
  }
}

/** Why nothing at all can be edited, if that is so. */
export function whyReadOnly({ map, display }: Editor): string | undefined {
  if (map.readOnly) return "This link can view the map, but not edit it.";
  if (display.substitute.value) return "This is an earlier version. Go back to the map to edit it.";
}

export function isShown({ map, display }: Editor, layer: Layer): boolean {
  const hidden = display.hiddenLayers.value;
  return lineage(map.view.layers, layer).every(({ id, visible }) => visible && !hidden.has(id));
}

/** Why a layer cannot be edited, if that is so. */
export function whyLocked(editor: Editor, layer: Layer): string | undefined {
  const lock = lineage(editor.map.view.layers, layer).find(({ locked }) => locked);
  if (lock) return `"${lock.name}" is locked. Unlock it in the layer list to edit it.`;
  if (!isShown(editor, layer)) return `"${layer.name}" is hidden. Show it to edit it.`;
}

export function assertEditable(editor: Editor, layer?: Layer): void {
  const why = whyReadOnly(editor) ?? (layer && whyLocked(editor, layer));
  if (why) throw new GroutError(why);
}

export function activeSurface(editor: Editor, kind?: Tool["layer"]): Surface {
  const layer = editor.activeLayer.value;
  if (layer && (!kind || layer.kind === kind)) return new Surface(editor, layer);
  const wanted = !kind || kind === "tile" ? "a tile layer" : `an ${kind} layer`;
  throw new GroutError(`Choose ${wanted} in the layer list first, or add one.`);
}

export function editableSurface(editor: Editor, kind: Tool["layer"]): Surface {
  const surface = activeSurface(editor, kind);
  assertEditable(editor, surface.layer);
  return surface;
}

/** The selection limits every painting tool, and one that is forgotten would be a puzzle. */
export function assertInSelection(selection: Region | null, { x, y }: Point): void {
  if (!selection || selection.has(x, y)) return;
  throw new GroutError("Painting stays inside the selection. Press Escape to deselect.");
}
