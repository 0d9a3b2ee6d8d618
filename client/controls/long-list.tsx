import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useSize } from "./use-size.ts";

const ROW_HEIGHT = 28;
/** Rows made beyond each end of the view, so that Tab finds a next one. */
const SPARE_ROWS = 8;

/** A scrolling list that makes only the rows in view. */
export function LongList<Item extends { id: number }>(
  { label, items, row }: { label: string; items: readonly Item[]; row(item: Item): JSX.Element },
): JSX.Element {
  const box = useRef<HTMLDivElement>(null), { height } = useSize(box);
  const [scrolled, setScrolled] = useState(0);
  const first = Math.max(0, Math.floor(scrolled / ROW_HEIGHT) - SPARE_ROWS);
  const shown = items.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <div
      class="long-list"
      ref={box}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <ul
        aria-label={label}
        style={{ height: `${items.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {shown.map((item) => (
          <li key={item.id} style={{ height: `${ROW_HEIGHT}px` }}>{row(item)}</li>
        ))}
      </ul>
    </div>
  );
}
