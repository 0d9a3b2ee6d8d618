import { render } from "preact";
import { placeNear } from "./place.ts";
import { Shortcut } from "./shortcut.tsx";

const DELAY_MS = 450;

/** Gives a tooltip to every element with `data-tip`. `data-keys` adds its shortcut. */
export function startTooltips(): void {
  const tip = document.body.appendChild(document.createElement("div"));
  Object.assign(tip, { className: "tooltip", popover: "manual", ariaHidden: "true" });
  let owner: HTMLElement | null = null, timer: ReturnType<typeof setTimeout> | undefined;

  function show(element: HTMLElement): void {
    if (!element.isConnected) return;
    const { tip: text, keys } = element.dataset;
    render(<>{text}{keys && <Shortcut keys={keys} />}</>, tip);
    tip.showPopover();
    placeNear(tip, element.getBoundingClientRect(), "centre");
  }

  function hide(): void {
    clearTimeout(timer);
    tip.hidePopover();
  }

  function follow({ target }: Event): void {
    const element = (target as Element).closest<HTMLElement>("[data-tip]");
    if (element === owner) return;
    const delay = tip.matches(":popover-open") ? 0 : DELAY_MS;
    hide();
    owner = element;
    if (element) timer = setTimeout(() => show(element), delay);
  }

  document.addEventListener("pointerover", (e) => e.pointerType !== "touch" && follow(e));
  document.addEventListener("focusin", (event) => {
    if ((event.target as Element).matches(":focus-visible")) follow(event);
  });
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(type, hide, { capture: true, passive: true });
  }
}
