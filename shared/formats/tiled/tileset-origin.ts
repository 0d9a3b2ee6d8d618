// What is remembered of where a tileset came from, so that it is written back the same way.
import type { Terrain, Tileset } from "../../map/records/schemas.ts";
import { asFields, kept } from "./document.ts";
import { fingerprint } from "./parse.ts";

export interface Origin {
  /** Its file was not found. */
  missing?: boolean;
  /** The fingerprint of its file, if it had one. */
  file?: number;
  /** Its `editsFingerprint` on import. */
  edits?: number;
  /** The `groutid` that its file had. */
  writer?: number;
}

export function originOfTileset(tileset: Tileset): Origin {
  return asFields(kept(tileset).origin);
}

/** Changes with any edit that its file would show. */
export function editsFingerprint(tileset: Tileset, terrains: readonly Terrain[]): number {
  const own = terrains.filter((terrain) => terrain.tileset === tileset.id);
  // Importing several maps together can change ids.
  const records = [tileset, ...own].map((record) => ({
    ...record,
    id: 0,
    tileset: 0,
    extra: kept(record),
  }));
  return fingerprint(records, ["order", "path", "origin"]);
}
