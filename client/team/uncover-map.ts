import type { Editor } from "../editor.ts";

/** Closes the side panel where it lies over the map, so that what was chosen in it can be seen. */
export function uncoverMap({ panels }: Editor): void {
  const boxOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
  const panel = boxOf(".panel.right"), stage = boxOf(".stage");
  if (panel && stage && Math.round(stage.right - panel.left) > 0) panels.sideOpen.value = false;
}
