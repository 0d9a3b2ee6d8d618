// The work that grows with a map's size, kept off the server's event loop.
import { getHeapStatistics } from "node:v8";
import { parentPort } from "node:worker_threads";
import { brotliCompressSync } from "node:zlib";
import * as Y from "yjs";
import { GroutError } from "../../shared/error.ts";
import { imageHashes, makeSnapshot, type WholeMap } from "../../shared/map/snapshot.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import type { ReadMapOptions } from "../../shared/mod.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { joinParts, splitParts } from "../../shared/sync/parts.ts";
import { slicesOf } from "../../shared/sync/slices.ts";
import { Calls } from "../calls.ts";
import { applyChecked } from "../rooms/check-update.ts";
import { loadDoc } from "../rooms/load-doc.ts";
import { allKeys, refreshCopies, type TableKey } from "../rooms/sharing.ts";
import { identify } from "../store/images.ts";
import type { Content } from "../store/store.ts";

/** A stored map, and the project that its copies of shared records may have fallen behind. */
export interface StoredMap {
  updates: Uint8Array[];
  project?: Uint8Array[];
}

export interface NewMap extends Content {
  /** Those of its records that a project would share. */
  keys: TableKey[];
}

export interface Exported {
  name: string;
  bytes: Uint8Array;
  mediaType: string;
  notes: string[];
}

const THUMBNAIL = { width: 480, height: 300 };

export type ParentFunctions = {
  image(hash: string): Promise<Uint8Array | undefined>;
  outOfMemory(): void;
};

function open({ updates, project }: StoredMap): Promise<WholeMap> {
  const add = () => Promise.reject(new Error("A job only reads."));
  const map = new TileMap(loadDoc(updates), { get: (hash) => parent.call("image", hash), add });
  const shared = project && loadDoc(project);
  if (shared) refreshCopies(shared, map, allKeys(shared, map.doc));
  return map.whole();
}

/** Written afresh, so that it has no history and no junk. */
function contentOf({ snapshot, images }: WholeMap): NewMap {
  const { doc } = TileMap.from({ snapshot: makeSnapshot(snapshot), images });
  const state = Y.encodeStateAsUpdate(doc), hashes = [...imageHashes(snapshot)];
  const { name } = snapshot.settings, slices = joinParts(slicesOf(state));
  return { name, state, slices, hashes, images, keys: allKeys(doc) };
}

function readUpload(body: Uint8Array): { doc: Y.Doc; pngs: Uint8Array[] } {
  try {
    const [state, ...pngs] = splitParts(body).map((part) => part.slice());
    const doc = new Y.Doc();
    if (!doc.transact(() => applyChecked(doc, state))) return { doc, pngs };
  } catch {
    // Whichever step failed, the cause is the same.
  }
  throw new GroutError("The upload is damaged, or is not a map.");
}

const functions = {
  brotli: (bytes: Uint8Array): Uint8Array => brotliCompressSync(bytes),

  /** The rows of a log are only given up for something that is known to load. */
  squash(updates: Uint8Array): Uint8Array {
    const slices = slicesOf(Y.encodeStateAsUpdate(loadDoc(splitParts(updates))));
    loadDoc(slices);
    return joinParts(slices);
  },

  async unpack(body: Uint8Array): Promise<NewMap> {
    const { doc, pngs } = readUpload(body), map = new TileMap(doc);
    const images = new Map<string, Uint8Array>();
    for (const png of pngs) images.set(await identify(png), png);
    return contentOf({ snapshot: map.snapshot(), images });
  },

  /** A map file, or a zip of one with what it needs. Nothing else can be reached from it. */
  async import(name: string, bytes: Uint8Array, options: ReadMapOptions): Promise<NewMap> {
    const { readMap } = await import("../../shared/mod.ts");
    const { unzip } = await import("../../shared/formats/archive.ts");
    const files = /\.zip$/i.test(name) ? unzip(bytes, name) : new Map([[name, bytes]]);
    return contentOf(await (await readMap(files, options)).whole());
  },

  async samples(): Promise<NewMap[]> {
    return (await import("../../shared/starter/starter.ts")).sampleMaps().map(contentOf);
  },

  async copy(map: StoredMap, name: string): Promise<NewMap> {
    const { snapshot, images } = await open(map);
    return contentOf({
      snapshot: { ...snapshot, settings: { ...snapshot.settings, name } },
      images,
    });
  },

  /** The map's own file, one `file` of those that go with it, or all of them as a zip. */
  async export(
    map: StoredMap,
    format: string,
    wanted: { file?: string; zip: boolean },
  ): Promise<Exported | undefined> {
    const { exportMap, formatFor } = await import("../../shared/formats/formats.ts");
    const { files, notes } = await exportMap(await open(map), format), [own] = files.keys();
    if (wanted.zip) {
      const bytes = await (await import("../../shared/formats/archive.ts")).zip(files);
      return { name: `${own}.zip`, bytes, mediaType: "application/zip", notes };
    }
    const name = wanted.file ?? own, bytes = files.get(name);
    const other = name.endsWith(".png") ? "image/png" : "application/octet-stream";
    const mediaType = name === own ? formatFor(format, "writes").mediaType : other;
    return bytes && { name, bytes, mediaType, notes };
  },

  async thumbnail(map: StoredMap): Promise<Uint8Array> {
    const { rasterize } = await import("../../shared/picture/rasterize.ts");
    return await encodePng(await rasterize(await open(map), { within: THUMBNAIL }));
  },
};

export type JobFunctions = typeof functions;

const parent = new Calls<ParentFunctions>(parentPort!, functions);

// When the heap is full, Deno drops the running call without a word, and raises the limit.
const heapLimit = getHeapStatistics().heap_size_limit;
setInterval(
  () => getHeapStatistics().heap_size_limit > heapLimit && parent.call("outOfMemory"),
  500,
);
