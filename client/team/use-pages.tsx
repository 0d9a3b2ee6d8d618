import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../controls/button.tsx";

const PAGE = 100;

/** The start of a list that is newest first, and the button that shows more of it. */
export function usePages<Item>(
  items: readonly Item[],
): { shown: Item[]; more: JSX.Element | false } {
  const [count, setCount] = useState(PAGE);
  const more = items.length > count && (
    <Button
      class="show-older"
      onClick={() => setCount(count * 2)}
    >
      Show older ({items.length - count})
    </Button>
  );
  return { shown: items.slice(0, count), more };
}
