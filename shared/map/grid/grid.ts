import QuickLRU from "quick-lru";
import type * as Y from "yjs";
import { Emitter } from "../../emitter.ts";
import {
  type Chunk,
  CHUNK_SHIFT,
  type ChunkKey,
  chunkRect,
  slotBounds,
  spanBounds,
} from "../cells/chunk.ts";
import { type Plane, type PlaneName, type Planes, slotDiffers } from "../cells/plane.ts";
import type { Id } from "../id.ts";
import type { Rect } from "../rect.ts";
import { type Address, decodeEntry, encodeEntry, mayName, readAddress, Writes } from "./entry.ts";
import { Fold } from "./fold.ts";
import { type Entry, entryBytes, Lanes } from "./lanes.ts";

/** Every cell that changed lies in `area`, which lies in one chunk. */
export interface CellChange {
  layer: Id;
  plane: PlaneName;
  area: Rect;
}

interface ChunkState extends Address {
  entries: Set<Entry>;
  bytes: number;
  /** The size of its merged entry, or failing that of its largest. */
  largest: number;
  /** Undefined until read, and again after a change; null if every cell is empty. */
  packed: Chunk | null | undefined;
}

/** Chunks whose stamps are kept at hand, because someone is painting there. */
const FOLDS_KEPT = 256;
/** More chunks than this in one transaction are a join or a fill. */
const FLOOD_CHUNKS = 256;
/** Compacting sooner than this costs more traffic than it saves. */
const COMPACT_RATIO = 2, COMPACT_MIN_BYTES = 1024;

const writes = new Writes();
const scratchFold = new Fold();
/** A large fill would otherwise spend a tenth of its time on making these. */
const spareFolds: Fold[] = [];

/** A document's cells, which are a pure function of the entries present. */
export class Grid {
  /** Fires after each transaction that changed cells, local or not. */
  readonly changes: Emitter<CellChange[]> = new Emitter();

  /** Rises whenever a cell may have changed. */
  version = 0;

  readonly #doc: Y.Doc;
  readonly #lanes: Lanes;
  readonly #layers = new Map<Id, Record<PlaneName, Map<ChunkKey, ChunkState>>>();
  readonly #folds = new QuickLRU<ChunkState, Fold>({
    maxSize: FOLDS_KEPT,
    onEviction: (_chunk, fold) => spareFolds.length < FOLDS_KEPT && spareFolds.push(fold),
  });
  /** Chunks with more than one entry, and those among them that are due to be compacted. */
  readonly #unmerged = new Set<ChunkState>();
  readonly #due = new Set<ChunkState>();
  #changed: CellChange[] = [];

  constructor(doc: Y.Doc) {
    this.#doc = doc;
    this.#lanes = new Lanes(doc);
    this.#lanes.forEachAdded(null, (entry) => this.#index(entry));
    doc.on("afterTransaction", (transaction) => this.#follow(transaction));
  }

  /** A layer's cells as they are whenever read. Each chunk is folded when first asked for. */
  planes(layer: Id): Planes {
    const live = (chunks: Map<ChunkKey, ChunkState>): Plane => ({
      keys: () => chunks.keys(),
      get: (key) => {
        const chunk = chunks.get(key);
        return chunk && (this.#packed(chunk) ?? undefined);
      },
      mayName: (key, source) => {
        for (const entry of chunks.get(key)?.entries ?? []) {
          if (mayName(entryBytes(entry), source)) return true;
        }
        return false;
      },
    });
    const { tiles, bits } = this.#layer(layer);
    return { tiles: live(tiles), bits: live(bits) };
  }

  /**
   * Lets `change` set values and stamps in a chunk, and sends the slots that it returns.
   * Returns the entry sent, if any.
   */
  edit(address: Address, change: (fold: Fold) => Uint16Array): Uint8Array | undefined {
    const chunk = this.#chunk(address), fold = this.#keptFold(chunk);
    const slots = change(fold);
    if (slots.length === 0) return undefined;
    const bytes = encodeEntry(address, fold, slots);
    this.#doc.transact(() => {
      chunk.packed = undefined;
      this.#report(chunk, areaOf(chunk.key, slots));
      this.#index(this.#lanes.append(bytes));
    });
    return bytes;
  }

  /**
   * Replaces a chunk's entries with one merged entry, which changes no cell: in the chunks whose new
   * entries outweigh their merged one (`due`), or in `all` that have several. Does at most `most`
   * chunks, and returns whether any are left.
   */
  compact(which: "due" | "all", most = Infinity): boolean {
    const chunks = which === "due" ? this.#due : this.#unmerged;
    if (chunks.size === 0) return false;
    this.#doc.transact(() => {
      for (const chunk of chunks) {
        if (most-- <= 0) break;
        const fold = this.#foldInto(scratchFold.clear(), chunk), slots = fold.writtenSlots();
        for (const entry of chunk.entries) {
          this.#unindex(entry, chunk);
          this.#lanes.delete(entry);
        }
        if (slots.length > 0) this.#index(this.#lanes.append(encodeEntry(chunk, fold, slots)));
      }
    });
    return chunks.size > 0;
  }

  #layer(id: Id): Record<PlaneName, Map<ChunkKey, ChunkState>> {
    let layer = this.#layers.get(id);
    if (!layer) this.#layers.set(id, layer = { tiles: new Map(), bits: new Map() });
    return layer;
  }

  #chunk({ layer, plane, key }: Address): ChunkState {
    const chunks = this.#layer(layer)[plane];
    let chunk = chunks.get(key);
    if (!chunk) {
      chunk = { layer, plane, key, entries: new Set(), bytes: 0, largest: 0, packed: undefined };
      chunks.set(key, chunk);
    }
    return chunk;
  }

  /** Returns the entry's chunk, unless it has none or holds the entry already. */
  #index(entry: Entry): ChunkState | undefined {
    const bytes = entryBytes(entry), address = readAddress(bytes);
    const chunk = address && this.#chunk(address);
    if (!chunk || chunk.entries.has(entry)) return undefined;
    this.version++;
    chunk.entries.add(entry);
    chunk.bytes += bytes.length;
    chunk.largest = Math.max(chunk.largest, bytes.length);
    if (chunk.entries.size > 1) this.#unmerged.add(chunk);
    const allowed = Math.max(COMPACT_MIN_BYTES, COMPACT_RATIO * chunk.largest);
    if (chunk.bytes - chunk.largest > allowed) this.#due.add(chunk);
    return chunk;
  }

  #unindex(entry: Entry, chunk: ChunkState): void {
    this.version++;
    chunk.entries.delete(entry);
    chunk.bytes -= entryBytes(entry).length;
    if (chunk.entries.size > 1) return;
    chunk.largest = chunk.bytes;
    this.#unmerged.delete(chunk);
    this.#due.delete(chunk);
  }

  #foldInto(fold: Fold, chunk: ChunkState): Fold {
    for (const entry of chunk.entries) {
      fold.apply(decodeEntry(entryBytes(entry), chunk.plane, writes));
    }
    return fold;
  }

  #keptFold(chunk: ChunkState): Fold {
    let fold = this.#folds.get(chunk);
    if (fold) return fold;
    fold = this.#foldInto(spareFolds.pop()?.clear() ?? new Fold(), chunk);
    this.#folds.set(chunk, fold);
    return fold;
  }

  #packed(chunk: ChunkState): Chunk | null {
    if (chunk.packed !== undefined) return chunk.packed;
    const fold = this.#folds.get(chunk) ?? this.#foldInto(scratchFold.clear(), chunk);
    return chunk.packed = fold.pack();
  }

  /** Takes in the entries that a transaction added or deleted behind this object's back. */
  #follow(transaction: Y.Transaction): void {
    const shrunk = new Map<ChunkState, Chunk | null | undefined>();
    this.#lanes.forEachDeleted(transaction, (entry) => {
      const address = readAddress(entryBytes(entry)), chunk = address && this.#chunk(address);
      if (!chunk?.entries.has(entry)) return;
      if (!shrunk.has(chunk)) {
        shrunk.set(chunk, this.#folds.has(chunk) ? this.#packed(chunk) : chunk.packed);
      }
      this.#unindex(entry, chunk);
    });
    this.#lanes.forEachAdded(transaction, (entry) => {
      const chunk = this.#index(entry);
      if (chunk && !shrunk.has(chunk)) this.#take(entry, chunk);
    });
    for (const [chunk, before] of shrunk) this.#refold(chunk, before);
    if (this.#changed.length === 0) return;
    const changed = this.#changed;
    this.#changed = [];
    this.changes.emit(changed);
  }

  #take(entry: Entry, chunk: ChunkState): void {
    const fold = this.#folds.get(chunk);
    if (fold) {
      const slots = fold.apply(decodeEntry(entryBytes(entry), chunk.plane, writes));
      if (slots.length > 0) chunk.packed = undefined;
      return this.#report(chunk, areaOf(chunk.key, slots));
    }
    const wasRead = chunk.packed !== undefined;
    chunk.packed = undefined;
    if (!this.changes.hasListeners) return;
    // Joining brings every chunk at once, and decoding each for its area would be most of the work.
    const isFlood = !wasRead && this.#changed.length > FLOOD_CHUNKS;
    if (isFlood) return this.#report(chunk, chunkRect(chunk.key));
    const { slots, count } = decodeEntry(entryBytes(entry), chunk.plane, writes);
    this.#report(chunk, areaOf(chunk.key, slots.subarray(0, count)));
    // Someone paints where this client looks, so more is likely to follow. A fill is not that.
    if (wasRead && count < slots.length) this.#keptFold(chunk);
  }

  /** Usually the deletion was a compaction, and nothing turns out to have changed. */
  #refold(chunk: ChunkState, before: Chunk | null | undefined): void {
    this.#folds.delete(chunk);
    chunk.packed = undefined;
    if (before === undefined) return this.#report(chunk, chunkRect(chunk.key));
    const after = this.#packed(chunk) ?? undefined;
    const area = slotBounds(chunk.key, (slot) => slotDiffers(before ?? undefined, after, slot));
    if (!area) chunk.packed = before;
    this.#report(chunk, area);
  }

  #report({ layer, plane }: ChunkState, area: Rect | null): void {
    if (area && this.changes.hasListeners) this.#changed.push({ layer, plane, area });
  }
}

function areaOf(key: ChunkKey, slots: Uint16Array): Rect | null {
  let columns = 0, rows = 0;
  for (let i = 0; i < slots.length; i++) {
    // A shift counts modulo 32, which leaves the slot's column.
    columns |= 1 << slots[i];
    rows |= 1 << (slots[i] >> CHUNK_SHIFT);
  }
  return spanBounds(key, columns, rows);
}
