import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

export interface SplitterProps {
  label: string;
  /** The panel's width or height, in pixels. */
  size: Signal<number>;
  min: number;
  max: number;
  /** The panel's edge on which it lies. */
  edge: "left" | "right" | "bottom";
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -16,
  ArrowUp: -16,
  ArrowRight: 16,
  ArrowDown: 16,
};

/** The edge by which a panel is resized, with the pointer or the arrow keys. */
export function Splitter({ label, size, min, max, edge }: SplitterProps): JSX.Element {
  const start = useRef({ size: 0, at: 0 });
  const along = (event: PointerEvent) => edge === "bottom" ? event.clientY : event.clientX;
  const resize = (from: number, by: number) =>
    size.value = Math.round(Math.max(min, Math.min(max, from + (edge === "left" ? -by : by))));
  return (
    <div
      class={`splitter ${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === "bottom" ? "horizontal" : "vertical"}
      aria-valuenow={size.value}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = { size: size.value, at: along(event) };
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        resize(start.current.size, along(event) - start.current.at);
      }}
      onKeyDown={(event) => {
        if (!(event.key in KEY_STEPS)) return;
        event.preventDefault();
        resize(size.value, KEY_STEPS[event.key]);
      }}
    />
  );
}
