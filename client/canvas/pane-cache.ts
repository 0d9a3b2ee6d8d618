import { grow, intersect, type Point, type Rect } from "../../shared/map/rect.ts";
import { compose, quickSide, scaled, SPILL } from "../../shared/picture/compose.ts";
import type { Scene } from "../../shared/picture/scene.ts";
import type { SpriteCache } from "../../shared/picture/sprite-cache.ts";
import { Pane, PANE_SIDE } from "./pane.ts";

/** Where the picture lies on a canvas, in device pixels. */
export interface Viewport {
  width: number;
  height: number;
  /** Of the picture's origin; whole pixels. */
  origin: Point;
  scale: number;
}

/** 80 MB, unless the screen needs more. */
const PANES_KEPT = 320;
/** A finer scale stands in for a missing pane only if it takes few panes to do so. */
const FINEST_STAND_IN = 6;

/** Spare time goes to the panes that a pan is within this many pixels of bringing into sight. */
const LOOK_AHEAD = 192;

const memory = new Int32Array(PANE_SIDE ** 2);

/** The picture, cached in panes at each scale that it has been seen at. */
export class PaneCache {
  readonly #levels = new Map<number, Map<string, Pane>>();
  readonly #sprites: SpriteCache;
  readonly #outlinesBelow: number;
  #count = 0;
  #frame = 0;
  /** Animated tiles are all drawn for one moment, so that they keep in step. */
  #time = 0;
  #shown: Pane[] = [];
  #area: Rect | undefined;
  #caughtUp = false;

  /** Panes at a scale below `outlinesBelow` hold objects' outlines too. */
  constructor(sprites: SpriteCache, outlinesBelow = 0) {
    this.#sprites = sprites;
    this.#outlinesBelow = outlinesBelow;
  }

  has(scale: number): boolean {
    return this.#levels.has(scale);
  }

  invalidate(box: Rect): void {
    for (const [scale, panes] of this.#levels) {
      const area = grow(scaled(box, scale), SPILL);
      for (const pane of panes.values()) pane.invalidate(area);
    }
  }

  /** What is on screen stays there until it has been drawn again. */
  invalidateAll(): void {
    this.#evict(0);
    for (const panes of this.#levels.values()) for (const pane of panes.values()) pane.invalidate();
  }

  clear(): void {
    this.#frame++;
    this.#evict(0);
  }

  /** When an animated tile on screen next moves on. */
  get until(): number {
    return this.#shown.reduce((soonest, { until }) => Math.min(soonest, until), Infinity);
  }

  /** Moves animations on to a moment, once the last one has been drawn. */
  advance(time: number): void {
    if (!this.#caughtUp) return;
    const rewound = time < this.#time;
    this.#time = time;
    for (const panes of this.#levels.values()) {
      for (const pane of panes.values()) {
        if (rewound || pane.until <= time) pane.invalidateAnimated();
      }
    }
  }

  /**
   * Works on the panes of one scale that are in sight: edits first, then from the middle outwards.
   * Returns whether they were all up to date by the deadline; with none, it draws nothing new.
   */
  update(scene: Scene, viewport: Viewport, scale: number, deadline: number | null): boolean {
    const { origin, width, height } = viewport;
    const area = scaled({ x: -origin.x, y: -origin.y, width, height }, scale / viewport.scale);
    const panes = this.#levels.get(scale) ?? new Map<string, Pane>();
    this.#levels.set(scale, panes);
    this.#frame++;
    const panesIn = (area: Rect) =>
      placesIn(area).map(([key, column, row]) => {
        if (!panes.has(key)) panes.set(key, new Pane(scale, column, row)), this.#count++;
        const pane = panes.get(key)!;
        pane.used = this.#frame;
        return pane;
      });
    const ahead = (axis: keyof Point) =>
      area[axis] + Math.sign(area[axis] - (this.#area ?? area)[axis]) * LOOK_AHEAD;
    const coming = panesIn({ ...area, x: ahead("x"), y: ahead("y") });
    this.#shown = panesIn(this.#area = area);

    const middleX = area.x + (area.width - PANE_SIDE) / 2;
    const middleY = area.y + (area.height - PANE_SIDE) / 2;
    const distance = ({ area }: Pane) => Math.hypot(area.x - middleX, area.y - middleY);
    const queue = this.#shown.filter(({ stale }) => stale)
      .sort((a, b) => Number(b.filled) - Number(a.filled) || distance(a) - distance(b));
    const options = { memory, scale, time: this.#time, outlines: scale < this.#outlinesBelow };
    const side = quickSide(scene, scale, PANE_SIDE);
    // At least one step is taken, so that a slow machine still gets there.
    let hasTime = deadline !== null;
    for (const pane of [...queue, ...coming]) {
      while (hasTime && pane.stale) {
        pane.refresh(side, (area) => compose(scene, this.#sprites, area, options));
        hasTime = performance.now() < deadline!;
      }
    }
    return this.#caughtUp = queue.every(({ stale }) => !stale);
  }

  /** Draws the panes last updated. Where one is not ready, those of another scale stand in. */
  draw(context: CanvasRenderingContext2D, viewport: Viewport): void {
    context.imageSmoothingEnabled = false;
    for (const pane of this.#shown) {
      const standIns = pane.filled ? [] : this.#standIns(pane);
      if (standIns.length === 0) drawPane(context, viewport, pane, pane);
      for (const other of standIns) {
        other.used = this.#frame;
        drawPane(context, viewport, other, pane);
      }
    }
    const most = Math.max(PANES_KEPT, 2 * this.#shown.length);
    if (this.#count > most) this.#evict(most * 0.9);
  }

  /** The panes of the one scale that covers most of this pane, and of those the nearest scale. */
  #standIns(pane: Pane): Pane[] {
    let best: Pane[] = [], bestScore = 0;
    for (const [scale, panes] of this.#levels) {
      const ratio = scale / pane.scale;
      if (ratio === 1 || ratio > FINEST_STAND_IN) continue;
      const places = placesIn(scaled(pane.area, ratio));
      const found = places.flatMap(([key]) => panes.get(key) ?? []).filter(({ filled }) => filled);
      const score = found.length / places.length - Math.abs(Math.log2(ratio)) / 1000;
      if (score > bestScore) best = found, bestScore = score;
    }
    return best;
  }

  /** Drops the panes longest out of sight. */
  #evict(keep: number): void {
    const unseen = [...this.#levels.values()].flatMap((panes) => [...panes])
      .filter(([, { used }]) => used < this.#frame).sort(([, a], [, b]) => a.used - b.used);
    for (const [key, pane] of unseen) {
      if (this.#count <= keep) return;
      const panes = this.#levels.get(pane.scale)!;
      panes.delete(key);
      if (panes.size === 0) this.#levels.delete(pane.scale);
      pane.release();
      this.#count--;
    }
  }
}

function placesIn({ x, y, width, height }: Rect): [key: string, column: number, row: number][] {
  const places: [string, number, number][] = [];
  for (let row = Math.floor(y / PANE_SIDE); row * PANE_SIDE < y + height; row++) {
    for (let column = Math.floor(x / PANE_SIDE); column * PANE_SIDE < x + width; column++) {
      places.push([`${column} ${row}`, column, row]);
    }
  }
  return places;
}

/** Edges go to whole device pixels, and neighbours share them, so there are no seams. */
function onScreen({ origin, scale }: Viewport, { area, scale: own }: Pane): Rect {
  const edge = (at: number) => Math.round(at * (scale / own));
  const x = edge(area.x), y = edge(area.y);
  const width = edge(area.x + PANE_SIDE) - x, height = edge(area.y + PANE_SIDE) - y;
  return { x: origin.x + x, y: origin.y + y, width, height };
}

/** Draws the part of one pane that lies where another does. */
function drawPane(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  pane: Pane,
  within: Pane,
): void {
  const whole = onScreen(viewport, pane), part = intersect(whole, onScreen(viewport, within));
  if (!pane.canvas || !part) return;
  const perX = PANE_SIDE / whole.width, perY = PANE_SIDE / whole.height;
  const { x, y, width, height } = part;
  const fromX = (x - whole.x) * perX, fromY = (y - whole.y) * perY;
  context.drawImage(pane.canvas, fromX, fromY, width * perX, height * perY, x, y, width, height);
}
