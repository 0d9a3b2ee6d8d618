import type { JSX } from "preact";
import { Button } from "../../controls/button.tsx";
import type { Editor } from "../../editor.ts";
import { canEditArt } from "../../panels/art.ts";
import type { SheetSource } from "./sheet-source.ts";

/** A file with the name of one of the map's sheets, or for a map that lacks one, is likely that. */
export function ReplaceOffer(
  { editor, source, onReplaced }: { editor: Editor; source: SheetSource; onReplaced(): void },
): JSX.Element | null {
  const open = editor.view.value.tilesets.filter(({ id }) => canEditArt(editor, "tilesets", id));
  const tileset =
    open.find(({ image }) =>
      image?.path.split("/").at(-1) === source.path && image.hash !== source.hash
    ) ?? open.find(({ image, grids }) => image === null && grids.length > 0);
  if (!tileset || source.tileset) return null;
  return (
    <p class="notice row">
      <span class="grow">
        {tileset.image
          ? `Is this a new version of "${tileset.name}"? Placed tiles keep their column and row.`
          : `Is this the sheet of "${tileset.name}", whose tiles show as numbers?`}
      </span>
      <Button onClick={() => editor.map.replaceImage(tileset, source.png).then(() => onReplaced())}>
        {tileset.image ? "Replace its image" : "Use it as the sheet"}
      </Button>
    </p>
  );
}
