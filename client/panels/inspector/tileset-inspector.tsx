import { Plus, RefreshCw, Scissors } from "lucide-preact";
import type { JSX } from "preact";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { tileIdLimit } from "../../../shared/map/tile-geometry.ts";
import { Button } from "../../controls/button.tsx";
import { PairField } from "../../controls/pair-field.tsx";
import { pickFiles } from "../../controls/pick-files.ts";
import { withProgress } from "../../controls/progress.tsx";
import type { Editor } from "../../editor.ts";
import { changeArt } from "../change-art.ts";
import { terrainFromTileset } from "../palette/art-actions.ts";
import { ArtFrame } from "./art-frame.tsx";

export function TilesetInspector(
  { editor, tileset }: { editor: Editor; tileset: Tileset },
): JSX.Element {
  const { id, image, tileWidth, tileHeight, expandedFrom } = tileset;
  const isSheet = image !== null || !tileset.tiles.some((tile) => tile.image);

  async function replace(): Promise<void> {
    const [file] = await pickFiles({ accept: ".png" });
    if (!file) return;
    await withProgress(`Adding ${file.name}`, async ({ signal }) => {
      const png = new Uint8Array(await file.arrayBuffer());
      signal.throwIfAborted();
      await editor.map.replaceImage({ id: expandedFrom || id }, png);
    });
  }

  return (
    <ArtFrame title="Tileset" editor={editor} kind="tilesets" record={tileset}>
      <dl class="facts">
        <dt>Tiles</dt>
        <dd>{tileIdLimit(tileset).toLocaleString()} of {tileWidth} × {tileHeight} px</dd>
        {image && (
          <>
            <dt>Sheet</dt>
            <dd>
              {image.path} {image.hash ? `${image.width} × ${image.height} px` : "is missing"}
            </dd>
          </>
        )}
      </dl>
      <PairField
        label="Draw offset"
        kind="place"
        record={tileset}
        keys={["offsetX", "offsetY"]}
        onCommit={(changes) => changeArt(editor, "tilesets", id, changes)}
      />
      {isSheet && (
        <Button
          icon={RefreshCw}
          tip="Placed tiles keep their column and row"
          onClick={replace}
        >
          {image?.hash ? "Replace the sheet…" : "Supply the sheet…"}
        </Button>
      )}
      {image?.hash && !expandedFrom && (
        <>
          <Button
            icon={Scissors}
            onClick={async () => (await import("../../later.ts")).openRecutDialog(editor, tileset)}
          >
            Change the cut…
          </Button>
          <Button icon={Plus} onClick={() => terrainFromTileset(editor, id)}>
            New terrain from this sheet…
          </Button>
        </>
      )}
    </ArtFrame>
  );
}
