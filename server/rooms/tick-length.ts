const SHORTEST_MS = 22, LONGEST_MS = 60;
const MS_PER_BUSY_ROOM = 0.6;
const COUNTING_MS = 1000;

/**
 * How long busy rooms gather edits. A tick costs a write to every socket however little it holds, so
 * the more rooms are busy, the longer each waits.
 */
export class TickLength {
  #ms = SHORTEST_MS;
  #busy = new Set<object>();
  #since = 0;

  /** For a room that is busy now. */
  for(room: object, now: number): number {
    if (now - this.#since > COUNTING_MS) {
      const rooms = now - this.#since < 2 * COUNTING_MS ? this.#busy.size : 0;
      this.#ms = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, rooms * MS_PER_BUSY_ROOM));
      this.#busy.clear();
      this.#since = now;
    }
    this.#busy.add(room);
    return this.#ms;
  }
}
