// What the sheet dialog has settled so far. The map is not touched until it is confirmed.
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { dequal } from "dequal";
import type { Guess, Recognition } from "../../../shared/autotile/recognise.ts";
import { GroutError } from "../../../shared/error.ts";
import { type ImageStore, MemoryImages } from "../../../shared/map/image-store.ts";
import type { Block } from "../../../shared/map/new-terrain.ts";
import { tilesetFromSheet, type TilesetOptions } from "../../../shared/map/new-tileset.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import type { Rect } from "../../../shared/map/rect.ts";
import type { Cut } from "../../../shared/map/tile-geometry.ts";
import { keyedCopy } from "../../../shared/picture/image-pixels.ts";
import type { Pixels } from "../../../shared/picture/pixels.ts";
import { runJob } from "../../worker/run-job.ts";
import type { SheetSource } from "./sheet-source.ts";

/** How the sheet is cut, as the dialog's fields have it. */
export interface Cutting {
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  offsetX: number;
  offsetY: number;
  colourKey: string | null;
}

/** A layout at a place in the sheet. */
export interface Choice {
  layout: string;
  block: Block;
  isIsometric: boolean;
}

export function cuttingOf(cut: Cut, colourKey: string | null): Cutting {
  const { tileWidth, tileHeight, originX, originY, spacingX: spacing } = cut;
  const margin = Math.min(originX, originY), offsetX = originX - margin, offsetY = originY - margin;
  return { tileWidth, tileHeight, margin, spacing, offsetX, offsetY, colourKey };
}

/** Pure magenta in a corner is hardly ever art. */
function evidentKey({ data, width }: Pixels): string | null {
  const isMagenta = (at: number) => data.subarray(at, at + 4).join() === "255,0,255,255";
  const corners = [0, width * 4 - 4, data.length - width * 4, data.length - 4];
  return corners.some(isMagenta) ? "#ff00ff" : null;
}

export function tilesetOptions({ name, path }: SheetSource, cutting: Cutting): TilesetOptions {
  return { ...cutting, name, path, offset: { x: cutting.offsetX, y: cutting.offsetY } };
}

export function cutSheet(source: SheetSource, cutting: Cutting): Tileset {
  return tilesetFromSheet(source.hash, source.pixels, tilesetOptions(source, cutting));
}

export class SheetDraft {
  readonly source: SheetSource;
  /** Holds the sheet for previews. */
  readonly images: ImageStore;
  readonly cutting: Signal<Cutting>;
  /** The dragged box, in pixels. */
  readonly box: Signal<Rect | null> = signal(null);
  /** Null while it is being worked out. */
  readonly recognition: Signal<Recognition | null> = signal(null);
  readonly choice: Signal<Choice | null> = signal(null);
  /** Terrains set aside while the user picks more from the same sheet. */
  readonly kept: Signal<readonly (Choice & { name: string })[]> = signal([]);
  /** The sheet as it is cut now, or why it cannot be cut so. */
  readonly tileset: ReadonlySignal<Tileset | GroutError> = computed(() => {
    try {
      return this.cutAs(this.cutting.value);
    } catch (error) {
      if (error instanceof GroutError) return error;
      throw error;
    }
  });

  /** The sheet as it came, to show while it cannot be cut. */
  readonly uncut: Tileset;

  #running = new AbortController();
  #isCutChosen: boolean;
  #isLayoutChosen = false;

  constructor(source: SheetSource) {
    const { tileset, frames, pixels, hash, png } = source;
    const { tileWidth = pixels.width, tileHeight = pixels.height } = frames ?? {};
    const bare = { tileWidth, tileHeight, originX: 0, originY: 0, spacingX: 0, spacingY: 0 };
    this.source = source;
    this.images = new MemoryImages(new Map([[hash, png]]));
    this.cutting = signal(
      cuttingOf(tileset ?? bare, tileset ? tileset.image!.colourKey : evidentKey(pixels)),
    );
    this.uncut = this.cutAs(this.cutting.value);
    this.#isCutChosen = Boolean(tileset ?? frames);
  }

  /** Whether other terrains rely on the cut, so that it may not change. */
  get isCutSettled(): boolean {
    return this.source.tileset !== undefined || this.kept.value.length > 0;
  }

  /** Best first. Those with another cut are left out once the cut is settled. */
  get guesses(): Guess[] {
    return (this.recognition.value?.guesses ?? [])
      .filter((guess) => !this.isCutSettled || this.hasCutOf(guess));
  }

  hasCutOf(guess: Guess): boolean {
    return dequal(this.cuttingFor(guess), this.cutting.value);
  }

  cutAs(cutting: Cutting): Tileset {
    return this.source.tileset ?? cutSheet(this.source, cutting);
  }

  cuttingFor(cut: Cut): Cutting {
    return cuttingOf(cut, this.cutting.value.colourKey);
  }

  /** Guesses again. A later call overtakes an earlier one. */
  async guess(): Promise<void> {
    this.stop();
    const { signal } = this.#running = new AbortController(), tileset = this.tileset.value;
    const isCutGiven = this.#isCutChosen || this.isCutSettled;
    batch(() => {
      if (!this.#isLayoutChosen) this.choice.value = null;
      this.recognition.value = null;
    });
    if (tileset instanceof GroutError && isCutGiven) return;
    const hints = {
      box: this.box.value ?? undefined,
      cut: isCutGiven ? tileset as Tileset : undefined,
    };
    const pixels = await keyedCopy(this.source.pixels, this.cutting.value.colourKey);
    const found = await runJob("recognise", { pixels, hints }, {
      signal,
      transfer: [pixels.data.buffer],
    });
    if (signal.aborted) return;
    batch(() => {
      this.recognition.value = found;
      if (!isCutGiven) this.cutting.value = this.cuttingFor(found.cut);
      if (found.best && !this.choice.value) this.choose(found.best);
      this.choice.value ??= this.#byFrameCount();
    });
  }

  stop(): void {
    this.#running.abort();
  }

  choose(guess: Guess): void {
    const { layout, block, isIsometric } = guess;
    this.#isLayoutChosen = false;
    batch(() => {
      this.cutting.value = this.cuttingFor(guess);
      this.choice.value = { layout, block, isIsometric };
    });
  }

  /** Unlike a guess, it stays when the sheet is cut again. */
  setLayout(layout: string, block: Block): void {
    this.#isLayoutChosen = true;
    this.choice.value = { isIsometric: this.choice.value?.isIsometric ?? false, layout, block };
  }

  recut(changes: Partial<Cutting>): Promise<void> {
    this.#isCutChosen ||= !("colourKey" in changes);
    this.cutting.value = { ...this.cutting.value, ...changes };
    return this.guess();
  }

  /** Null looks at the whole sheet again. */
  lookIn(box: Rect | null): Promise<void> {
    this.box.value = box;
    this.#isLayoutChosen = false;
    return this.guess();
  }

  /** Sixteen numbered frames are nearly always numbered by the sum of their sides. */
  #byFrameCount(): Choice | null {
    const { frames } = this.source;
    if (frames?.count !== 16 || this.box.value) return null;
    return { layout: "edge16-binary", block: {}, isIsometric: false };
  }
}
