import type { JSX } from "preact";

export function SearchField(
  { label, value, onInput }: { label: string; value: string; onInput(value: string): void },
): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

/** Whether a text holds every word of a search, in any case. */
export function matches(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  return search.toLowerCase().split(/\s+/).every((word) => lower.includes(word));
}
