import { PLANE_NAMES } from "../../map/cells/plane.ts";
import { RECORD_KINDS } from "../../map/records/record.ts";
import { imageHashes, planesOf, type Snapshot, type WholeMap } from "../../map/snapshot.ts";
import type { ByteWriter } from "./bytes.ts";
import { writePlane } from "./cells.ts";
import { writeContainer } from "./container.ts";

/** Writes the sections for games. `addImage` gives a PNG file's number among the file's images. */
export type WriteForGame = (out: ByteWriter, addImage: (png: Uint8Array) => number) => void;

/** The whole editable map. Without `writeForGame` it has no tilemaps, as suits a stored version. */
export function encodeGrout(
  { snapshot, images }: WholeMap,
  writeForGame?: WriteForGame,
): Uint8Array {
  const pngs = [...imageHashes(snapshot)].flatMap((hash) => images.get(hash) ?? []);
  return writeContainer((out) => {
    writeForGame?.(out, (png) => pngs.includes(png) ? pngs.indexOf(png) : pngs.push(png) - 1);
    for (const png of pngs) out.section("IMAG", () => out.blob(png));
    out.section("EDIT", () => out.text(recordsAsJson(snapshot)));
    for (const { id, kind } of snapshot.layers) {
      if (kind !== "tile") continue;
      PLANE_NAMES.forEach((name, plane) =>
        out.section("CELL", () => {
          out.ints(id, plane);
          writePlane(out, planesOf(snapshot, id)[name]);
        })
      );
    }
  });
}

/** A record's fields can be in any order; what is inside a field keeps the order it was given. */
function recordsAsJson(map: Snapshot): string {
  const sorted = (record: object) =>
    Object.fromEntries(Object.entries(record).sort(([a], [b]) => a < b ? -1 : 1));
  const lists = RECORD_KINDS.map((kind) => [kind, map[kind].map(sorted)]);
  return JSON.stringify({ settings: sorted(map.settings), ...Object.fromEntries(lists) });
}
