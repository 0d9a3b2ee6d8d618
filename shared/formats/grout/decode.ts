import * as v from "valibot";
import { PLANE_NAMES, type Planes } from "../../map/cells/plane.ts";
import type { Id } from "../../map/id.ts";
import { imageHash } from "../../map/image-hash.ts";
import { RECORD_KINDS } from "../../map/records/record.ts";
import {
  imageHashes,
  makeSnapshot,
  type SnapshotInput,
  type WholeMap,
} from "../../map/snapshot.ts";
import { decodeText } from "../text.ts";
import { damaged } from "./bytes.ts";
import { readPlane } from "./cells.ts";
import { readContainer } from "./container.ts";

/** `makeSnapshot` checks what is in the lists. */
const records = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    settings: v.looseObject({}),
    ...Object.fromEntries(RECORD_KINDS.map((kind) => [kind, v.optional(v.array(v.unknown()))])),
  }),
);

export function decodeGrout(bytes: Uint8Array): WholeMap {
  const pngs: Uint8Array[] = [], cells = new Map<Id, Partial<Planes>>();
  let json: string | undefined;
  for (const [tag, body] of readContainer(bytes)) {
    if (tag === "IMAG") pngs.push(body.blob());
    if (tag === "EDIT") json = decodeText(body.blob());
    if (tag === "CELL") {
      const layer = body.uint(), name = PLANE_NAMES[body.uint()];
      if (name) cells.set(layer, { ...cells.get(layer), [name]: readPlane(body, name) });
    }
  }
  if (json === undefined) throw damaged("it has no EDIT section, which holds the editable map");
  const parsed = v.safeParse(records, json);
  if (!parsed.success) throw damaged("its EDIT section does not describe a map");
  const snapshot = makeSnapshot({ ...parsed.output as SnapshotInput, cells });

  const named = imageHashes(snapshot), images = new Map<string, Uint8Array>();
  for (const png of pngs) {
    const hash = imageHash(png);
    // A copy, so that the image does not keep the whole file in memory.
    if (named.has(hash)) images.set(hash, new Uint8Array(png));
  }
  return { snapshot, images };
}
