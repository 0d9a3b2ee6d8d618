import { Settings2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Terrain } from "../../../shared/map/records/schemas.ts";
import { Button } from "../../controls/button.tsx";
import { Checkbox, ColourField } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";
import { changeArt } from "../change-art.ts";
import { editTerrain } from "../palette/art-actions.ts";
import { withBit } from "../tile-data/bits.ts";
import { DefaultBits } from "../tile-data/word-fields.tsx";
import { ArtFrame } from "./art-frame.tsx";

export function TerrainInspector(
  { editor, terrain }: { editor: Editor; terrain: Terrain },
): JSX.Element {
  const update = (changes: Partial<Terrain>) => changeArt(editor, "terrains", terrain.id, changes);
  return (
    <ArtFrame title="Terrain" editor={editor} kind="terrains" record={terrain}>
      <ColourField
        label="Colour"
        value={terrain.colour}
        onCommit={(colour) => update({ colour })}
      />
      <DefaultBits
        names={editor.view.value.settings.bitNames}
        bits={terrain.bits}
        onCommit={(bit, on) => update({ bits: withBit(terrain.bits, bit, on) })}
      />
      <Checkbox label="Solid" value={terrain.solid} onCommit={(solid) => update({ solid })} />
      <Button icon={Settings2} onClick={() => editTerrain(editor, terrain.id)}>
        Edit tiles and rules…
      </Button>
    </ArtFrame>
  );
}
