// What the brush in hand leaves on a region. Every painting tool goes through here.
import { GroutError } from "../../shared/error.ts";
import { EMPTY } from "../../shared/map/cells/cell.ts";
import type { Plane } from "../../shared/map/cells/plane.ts";
import type { Region } from "../../shared/map/cells/region.ts";
import type { LayerPatch } from "../../shared/map/edits/patches.ts";
import { repeatPattern, scatterPattern, switchBits } from "../../shared/map/edits/pattern.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Editor } from "../editor.ts";
import type { Brush } from "./brush.ts";
import { editableSurface, type Surface } from "./surface.ts";

export type Manner = "paint" | "erase" | "scatter";

/** The brush and the options as they were when a gesture began. */
export class Paint {
  readonly surface: Surface;
  readonly erases: boolean;
  /** The pattern's size; 1x1 unless several tiles are laid as they are. */
  readonly stamp: { width: number; height: number } = { width: 1, height: 1 };
  /** Lines of terrain share edges, or a fence or a wall would fall apart. */
  readonly joinsLines: boolean;
  readonly #editor: Editor;
  readonly #brush: Brush | null;
  /** Null lays the pattern as it is. */
  readonly #density: number | null;
  readonly #seed: number;

  constructor(editor: Editor, manner: Manner) {
    const { toolbox, map } = editor, brush = toolbox.brush.value;
    this.#editor = editor;
    this.#brush = brush;
    this.#seed = toolbox.seed;
    this.#density = manner === "scatter" ? toolbox.density.value : toolbox.random.value ? 1 : null;
    this.surface = editableSurface(editor, "tile");
    this.erases = manner === "erase";
    const cells = brush?.kind === "cells" && !this.erases ? brush : undefined;
    this.joinsLines = !!cells && !!findById(map.terrains, cells.cells[0].source);
    if (cells && this.#density === null) this.stamp = cells;
    if (this.erases || brush?.kind === "bits") return;
    const exists = (id: number) => findById(map.terrains, id) ?? findById(map.tilesets, id);
    if (!cells?.cells.some(({ source }) => exists(source))) {
      throw new GroutError("Choose a terrain or a tile to paint with.");
    }
  }

  /** Where a stamp's corner goes for it to be centred on a cell. */
  cornerFor({ x, y }: Point): Point {
    const { width, height } = this.stamp;
    return { x: x - Math.floor((width - 1) / 2), y: y - Math.floor((height - 1) / 2) };
  }

  /** The patch for the part of a region that is selected, with a pattern's corner at `origin`. */
  over(region: Region, origin: Point): LayerPatch[] {
    const selection = this.#editor.toolbox.selection.value;
    const plane = this.#brush?.kind === "bits" ? "bits" : "tiles";
    const patch = this.#patch(region, origin);
    return [{ layer: this.surface.layer.id, plane, patch: selection?.clip(patch) ?? patch }];
  }

  #patch(region: Region, origin: Point): Plane {
    const brush = this.#brush;
    if (brush?.kind === "bits") {
      const { bits } = this.#editor.map.planes(this.surface.layer.id);
      return switchBits(region, bits, brush.bits, !this.erases);
    }
    if (this.erases || brush?.kind !== "cells") return region.filledWith(EMPTY);
    if (this.#density === null) return repeatPattern(region, brush, origin);
    return scatterPattern(region, brush, this.#density, this.#seed);
  }
}
