import { duplicate } from "../../../shared/sync/api.ts";
import { askName } from "../../controls/dialog.tsx";
import { withProgress } from "../../controls/progress.tsx";
import type { Editor } from "../../editor.ts";
import { openMade, placeForNewMaps } from "../../pages/places.ts";

export async function duplicateMap(editor: Editor): Promise<void> {
  const live = editor.live!, place = placeForNewMaps(editor);
  const name = await askName("Duplicate the map", `${live.name} copy`, "Duplicate");
  if (!name) return;
  const copy = await withProgress("Duplicating", async ({ signal }) => {
    await live.saved();
    signal.throwIfAborted();
    return duplicate({ ...live.link, secret: place.secret }, { name });
  });
  openMade(copy, place);
}
