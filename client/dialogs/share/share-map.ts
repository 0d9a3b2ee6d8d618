import type { Point } from "../../../shared/map/rect.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { describe } from "../../../shared/sync/api.ts";
import { formatLink, isLocalOnly } from "../../../shared/sync/link.ts";
import { copyText } from "../../controls/clipboard.ts";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { projectLinkOf } from "../../pages/places.ts";
import { openShareDialog } from "./share-dialog.tsx";

function centreCell({ map, camera }: Editor): Point {
  const { x, y } = camera.view.peek();
  return projectionOf(map.view).cellAt(x, y);
}

export function shareMap(editor: Editor): Promise<void> {
  const map = editor.live!, project = projectLinkOf(editor);
  return openShareDialog(project ? [map.link, project] : [map.link], {
    at: centreCell(editor),
    saved: () => map.saved(),
  });
}

export async function copyPlace(editor: Editor): Promise<void> {
  const { link } = editor.live!, project = projectLinkOf(editor), map = await describe(link);
  const secret = map.secrets.view ?? (await describe(project!)).secrets.view!;
  const url = formatLink({
    ...link,
    server: map.publicUrl ?? link.server,
    secret,
    at: centreCell(editor),
  });
  copyText(url);
  toast(
    `Copied a view link to this place.${isLocalOnly(url) ? " It only works on this machine." : ""}`,
  );
}
