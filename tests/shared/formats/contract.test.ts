// What holds for every format. GROUT_RUNS=10000 gives each reader that many mutated files.
import { describe, expect, it } from "vitest";
import { GroutError } from "../../../shared/error.ts";
import type { Files } from "../../../shared/formats/format.ts";
import { FORMATS, readMaps, writeMap } from "../../../shared/formats/formats.ts";
import { isSafePath } from "../../../shared/formats/paths.ts";
import { sourceOf } from "../../../shared/formats/sources.ts";
import { decodeText, encodeText } from "../../../shared/formats/text.ts";
import { tilemapsOf } from "../../../shared/formats/tilemaps.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { fullMap, randomMap, sheetMap, sheetPng } from "../../support/export-samples.ts";
import { seededRandom } from "../../support/random.ts";

interface Traits {
  isText?: boolean;
  hasOrientations?: boolean;
  hasNames?: boolean;
}

const TRAITS: Record<string, Traits> = {
  grout: { hasOrientations: true, hasNames: true },
  tmx: { isText: true, hasOrientations: true, hasNames: true },
  tmj: { isText: true, hasOrientations: true, hasNames: true },
  tscn: { isText: true, hasOrientations: true },
  yy: { isText: true, hasOrientations: true },
  map: {},
  csv: { isText: true },
  png: { hasOrientations: true },
};
