import { deepStrictEqual, ok } from "node:assert";
import { INDEX_BITS } from "../../shared/map/cells/cell.ts";
import { Region } from "../../shared/map/cells/region.ts";
import type { LiveMap } from "../../shared/mod.ts";

export const MAP_SIZE = { width: 96, height: 512 };
/** Everyone paints over everyone else in the columns from here on. */
const SHARED_FROM = 64;

/**
 * A client, with a model of its work. It writes rising numbers into a row of its own, so a cell that
 * holds less than the last number acknowledged for it has lost saved work.
 */
export class Painter {
  readonly written = new Array(SHARED_FROM).fill(0);
  readonly acknowledged = new Array(SHARED_FROM).fill(0);
  acknowledgements = 0;
  #count = 0;

  constructor(
    readonly map: LiveMap,
    readonly row: number,
    readonly next: (below: number) => number,
  ) {}

  paint() {
    const { map, next, row } = this, [ground] = map.layers;
    const x = next(SHARED_FROM), data = this.written[x] = ++this.#count;
    ground.paint([{ x, y: row }], { tileset: map.tilesets[0], data });
    map.moveCursor(x, row);
    map.saved().then(() => {
      this.acknowledged[x] = Math.max(this.acknowledged[x], data);
      this.acknowledgements++;
    }, () => {});

    const area = {
      x: SHARED_FROM + next(24),
      y: next(56),
      width: 1 + next(8),
      height: 1 + next(8),
    };
    const before = map.history.nextUndo;
    ground.paint(Region.ofRect(area), map.terrains[next(4)] ?? null);
    if (map.history.nextUndo !== before && next(5) === 0) map.undo();
  }

  /** Returns a check that a map holds all that has been acknowledged by now. */
  expectSaved() {
    const acknowledged = [...this.acknowledged];
    return (map: LiveMap) =>
      this.#rowIn(map).forEach((found, x) => {
        const place = `Cell ${x}, ${this.row} holds ${found}`;
        ok(found >= acknowledged[x], `${place}, but ${acknowledged[x]} was acknowledged.`);
        ok(found <= this.written[x], `${place}, which was never written.`);
      });
  }

  expectAllWritten(map: LiveMap) {
    deepStrictEqual(this.#rowIn(map), this.written);
  }

  #rowIn(map: LiveMap) {
    const [ground] = map.layers;
    return this.written.map((_, x) => ground.cellAt(x, this.row).data & INDEX_BITS);
  }
}
