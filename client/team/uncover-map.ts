import type { Editor } from "../editor.ts";
import { ROOMY } from "../pages/map/personal-view.ts";

/** Closes the side panel where it lies over the map, so that what was chosen in it can be seen. */
export function uncoverMap({ panels }: Editor): void {
  if (!matchMedia(ROOMY).matches) panels.sideOpen.value = false;
}
