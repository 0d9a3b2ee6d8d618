const GAP = 6;

/** Puts a floating element below its anchor, or above where there is no room, inside the window. */
export function placeNear(element: HTMLElement, anchor: DOMRect, align: "start" | "centre"): void {
  const { width, height } = element.getBoundingClientRect();
  const left = align === "start" ? anchor.left : anchor.left + (anchor.width - width) / 2;
  const below = anchor.bottom + GAP;
  const top = below + height + GAP <= innerHeight ? below : anchor.top - GAP - height;
  element.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  element.style.top = `${Math.max(GAP, top)}px`;
}
