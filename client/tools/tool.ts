import type { LucideIcon } from "lucide-preact";
import type { Region } from "../../shared/map/cells/region.ts";
import type { LayerPatch } from "../../shared/map/edits/patches.ts";
import type { Turn } from "../../shared/map/edits/turn.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { PreviewRecords } from "../canvas/display.ts";
import type { Editor } from "../editor.ts";
import type { Handle } from "./objects/handles.ts";

/** A mouse, pen, finger or the keyboard cursor, at a pixel of the map's picture. */
export interface Pointer extends Point {
  shift?: boolean;
  /** Ctrl, or Command on a Mac. */
  mod?: boolean;
  alt?: boolean;
}

/** What a tool shows of the edit that it would make. */
export interface Hint {
  patches?: readonly LayerPatch[];
  records?: PreviewRecords;
  /** Cells of the active layer to outline. */
  cells?: Region;
  /** Shows the selection this many cells from where it is. */
  selectionShift?: Point;
  /** A closed outline, in picture pixels. */
  outline?: Point[];
  /** Beside the pointer, such as a size. */
  label?: string;
  /** A CSS cursor. */
  cursor?: string;
  /** It takes long to work out, so the tool is asked again shortly. */
  isUnfinished?: boolean;
}

/** A tool at work, from a press until it is released or cancelled. */
export interface Gesture {
  /** It needs every place that the pointer passed, and not just the latest. */
  tracesPath?: boolean;
  /** It knows which layer it is for. Any other is cancelled when the active layer changes. */
  outlivesLayer?: boolean;
  /** Also called with the press that began it. */
  move(pointer: Pointer): Hint;
  /** "continue" keeps it going, for a gesture of several clicks. */
  release(pointer: Pointer): "continue" | void;
  /** Takes back whatever it has written. */
  cancel?(): void;
  /** Enter, for a gesture of several clicks. Otherwise Enter releases. */
  finish?(): void;
  /** Mirrors, flips or rotates what it carries. */
  turn?(turn: Turn): void;
}

export type ToolOption =
  | "size"
  | "filled"
  | "random"
  | "density"
  | "turn"
  | "selectMode"
  | "allLayers"
  | "snap"
  | "arrange";

/** A tool needs no DOM. It refuses by throwing a `GroutError`, which the user then sees. */
export interface Tool {
  id: string;
  title: string;
  icon: LucideIcon;
  keys: string[];
  /** One line on how to use it. */
  help: string;
  /** The kind of layer that it works on. */
  layer: "tile" | "object" | "image";
  /** It uses the brush, so choosing another brush keeps it in hand. */
  usesBrush?: boolean;
  /** It goes from one place to another, so from the keyboard it takes two taps. */
  spans?: boolean;
  options: readonly ToolOption[];
  /** What can be dragged, for drawing. */
  handles?(editor: Editor): readonly Handle[];
  hover?(editor: Editor, pointer: Pointer): Hint;
  press(editor: Editor, pointer: Pointer): Gesture;
}
