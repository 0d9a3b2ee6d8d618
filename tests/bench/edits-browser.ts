// How long filling and moving a whole layer hold up the browser that does it, and a teammate's.
import { starterMap } from "../../shared/starter/starter.ts";
import { dragCells } from "../support/browser.ts";
import { inEditors } from "./editors.ts";
import type { Figure } from "./measure.ts";

export function pausesInBrowsers(side: number): Promise<Figure[]> {
  const empty = starterMap({ width: side, height: side });
  return inEditors(`${side}x${side} in Chromium`, empty, async ({ page, edit }) => {
    const { keyboard } = page;
    await keyboard.press("f");
    await edit("fill", () => dragCells(page, [50, 50]));
    await keyboard.press("r");
    await keyboard.press("ControlOrMeta+a");
    await edit("move", () => dragCells(page, [50, 50], [60, 60], [70, 70]));
    await edit("undo the move", () => keyboard.press("ControlOrMeta+z"));
    await edit("undo the fill", () => keyboard.press("ControlOrMeta+z"));
  });
}
