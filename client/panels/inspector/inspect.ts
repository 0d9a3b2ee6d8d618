import { INDEX_BITS } from "../../../shared/map/cells/cell.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Editor } from "../../editor.ts";
import { type Brush, firstSource } from "../../tools/brush.ts";
import type { Subject } from "../panel-state.ts";

/** Puts something in the inspector. "reveal" also brings the inspector to the front. */
export function inspect(editor: Editor, subject: Subject, how?: "reveal"): void {
  editor.toolbox.selectedObjects.value = [];
  editor.panels.subject.value = subject;
  if (how) editor.panels.showSide("inspect");
}

/** The inspector shows what is in hand, however it got there. A mixed brush has nothing to show. */
export function inspectBrush(editor: Editor, brush: Brush): void {
  if (brush.kind === "object") return inspect(editor, { kind: "objectType", id: brush.type });
  if (brush.kind !== "cells") return;
  const id = firstSource(brush), cells = brush.cells.filter(({ source }) => source);
  if (cells.some(({ source }) => source !== id)) return inspect(editor, { kind: "layer" });
  if (findById(editor.map.terrains, id)) return inspect(editor, { kind: "terrain", id });
  const tiles = [...new Set(cells.map(({ data }) => data & INDEX_BITS))];
  inspect(editor, { kind: "tiles", id, tiles });
}
