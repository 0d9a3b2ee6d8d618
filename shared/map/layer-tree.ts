import { LIMITS } from "../limits.ts";
import type { Id } from "./id.ts";
import { byOrder, findById } from "./records/record.ts";
import type { Layer } from "./records/schemas.ts";

/** Deeper groups are lifted to the top level, so that walking the tree stays cheap. */
const MAX_DEPTH = 64;

/**
 * Puts layers in drawing order: bottom first, each group just before what it holds. Layers in a
 * deleted group are left out. Two moves at once can make groups hold each other; then, as with a
 * parent that is no group, the layer goes to the top level, the same way for everyone.
 */
export function inDrawingOrder(layers: readonly Layer[], isDeleted: (id: Id) => boolean): Layer[] {
  const parents = new Map<Id, Id>();
  const children = new Map<Id, Layer[]>();
  for (const layer of layers.toSorted((a, b) => a.id - b.id)) {
    if (isDeleted(layer.parent)) continue;
    let parent = findById(layers, layer.parent)?.kind === "group" ? layer.parent : 0;
    for (let above = parent, depth = 0; above !== 0; above = parents.get(above) ?? 0) {
      if (above === layer.id || ++depth > MAX_DEPTH) parent = 0;
    }
    parents.set(layer.id, parent);
    if (!children.has(parent)) children.set(parent, []);
    children.get(parent)!.push(parent === layer.parent ? layer : { ...layer, parent });
  }
  const ordered: Layer[] = [];
  const stack = (children.get(0) ?? []).sort(byOrder).reverse();
  // People who add layers at once, or a buggy script, can pass the limit. The map must still export.
  for (let layer; ordered.length < LIMITS.layers && (layer = stack.pop());) {
    ordered.push(layer);
    for (const child of (children.get(layer.id) ?? []).sort(byOrder).reverse()) stack.push(child);
  }
  return ordered;
}

/** A layer, then the groups that hold it, innermost first. */
export function lineage(layers: readonly Layer[], layer: Layer): Layer[] {
  const line: Layer[] = [];
  for (let at: Layer | undefined = layer; at; at = findById(layers, at.parent)) line.push(at);
  return line;
}

export type Inherited = Pick<Layer, "visible" | "locked" | "opacity" | "offsetX" | "offsetY">;

/** A layer's settings with those of its groups applied. */
export function inherited(layers: readonly Layer[], layer: Layer): Inherited {
  const result = { visible: true, locked: false, opacity: 1, offsetX: 0, offsetY: 0 };
  for (const { visible, locked, opacity, offsetX, offsetY } of lineage(layers, layer)) {
    result.visible &&= visible;
    result.locked ||= locked;
    result.opacity *= opacity;
    result.offsetX += offsetX;
    result.offsetY += offsetY;
  }
  return result;
}
