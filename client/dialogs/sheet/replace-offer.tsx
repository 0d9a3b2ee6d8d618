import type { JSX } from "preact";
import { Button } from "../../controls/button.tsx";
import type { Editor } from "../../editor.ts";
import { canEditArt } from "../../panels/art.ts";
import type { SheetSource } from "./sheet-source.ts";

/** A file with the name of one of the map's sheets is likely a new version of it. */
export function ReplaceOffer(
  { editor, source, onReplaced }: { editor: Editor; source: SheetSource; onReplaced(): void },
): JSX.Element | null {
  const tileset = editor.view.value.tilesets.find(({ id, image }) =>
    image?.path.split("/").at(-1) === source.path && image.hash !== source.hash &&
    canEditArt(editor, "tilesets", id)
  );
  if (!tileset || source.tileset) return null;
  return (
    <p class="notice row">
      <span class="grow">
        Is this a new version of "{tileset.name}"? Placed tiles keep their column and row.
      </span>
      <Button onClick={() => editor.map.replaceImage(tileset, source.png).then(() => onReplaced())}>
        Replace its image
      </Button>
    </p>
  );
}
