// What differs between two states of a map.
import { dequal } from "dequal/lite";
import { type Chunk, CHUNK_CELLS } from "../../../shared/map/cells/chunk.ts";
import { PLANE_NAMES, slotDiffers } from "../../../shared/map/cells/plane.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { planesOf, type Snapshot } from "../../../shared/map/snapshot.ts";
import { objectOutline } from "../../../shared/picture/object-shapes.ts";
import { pacer } from "../../../shared/picture/pacing.ts";

export interface Changes {
  layers: { layer: Layer; region: Region }[];
  cells: number;
  objects: number;
  /** Of the changed objects, before and after. */
  outlines: (readonly Point[])[];
  /** What else differs, in words. */
  others: string[];
}

const OTHER_PARTS = [
  ["layers", "layers"],
  ["tilesets", "tilesets"],
  ["terrains", "terrains"],
  ["objectTypes", "object types"],
  ["brushes", "brushes"],
  ["settings", "settings"],
] as const;

/** Marks the slots that differ. Returns how many were not marked before. */
function markDifferences(a: Chunk | undefined, b: Chunk | undefined, marks: Uint8Array): number {
  let count = 0;
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    if (marks[slot] === 1 || !slotDiffers(a, b, slot)) continue;
    marks[slot] = 1;
    count++;
  }
  return count;
}

/** It pauses now and then, so that a large map does not hold up the page. */
export async function changesBetween(
  a: Snapshot,
  b: Snapshot,
  signal?: AbortSignal,
): Promise<Changes> {
  const pace = pacer(signal), layers: Changes["layers"] = [];
  let cells = 0;
  for (const id of new Set([...a.cells.keys(), ...b.cells.keys()])) {
    const region = new Region();
    for (const plane of PLANE_NAMES) {
      const first = planesOf(a, id)[plane], second = planesOf(b, id)[plane];
      for (const key of new Set([...first.keys(), ...second.keys()])) {
        const marks = region.chunks.get(key) ?? new Uint8Array(CHUNK_CELLS);
        const count = markDifferences(first.get(key), second.get(key), marks);
        if (count > 0) region.chunks.set(key, marks);
        cells += count;
        await pace();
      }
    }
    const layer = findById(a.layers, id) ?? findById(b.layers, id)!;
    if (region.chunks.size > 0) layers.push({ layer, region });
  }
  const changed = [[a, b], [b, a]].flatMap(([map, other]) =>
    map.objects.filter((object) => !dequal(object, findById(other.objects, object.id)))
      .map((object) => ({ id: object.id, outline: objectOutline(map, object) }))
  );
  return {
    layers,
    cells,
    objects: new Set(changed.map(({ id }) => id)).size,
    outlines: changed.map(({ outline }) => outline),
    others: OTHER_PARTS.filter(([part]) => !dequal(a[part], b[part])).map(([, words]) => words),
  };
}

/** Such as "12 cells and 1 object". Empty if nothing differs. */
export function inWords({ cells, objects, others }: Changes): string {
  const counted = (count: number, noun: string) =>
    count > 0 ? [`${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`] : [];
  const parts = [...counted(cells, "cell"), ...counted(objects, "object")];
  return new Intl.ListFormat("en-GB").format([...parts, ...others]);
}
