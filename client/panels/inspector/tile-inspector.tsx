import { Plus, Trash2, VectorSquare } from "lucide-preact";
import type { JSX } from "preact";
import { checked, findById } from "../../../shared/map/records/record.ts";
import { type TileInfo, tileInfo, type Tileset } from "../../../shared/map/records/schemas.ts";
import { TileIcon } from "../../canvas/icons.tsx";
import { Button, IconButton } from "../../controls/button.tsx";
import { Checkbox, NumberField, TextField } from "../../controls/fields.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { changeArt } from "../change-art.ts";
import { PropertiesSection } from "../properties/properties-section.tsx";
import { withBit } from "../tile-data/bits.ts";
import { DefaultBits } from "../tile-data/word-fields.tsx";
import { SharedArtGuard } from "./art-frame.tsx";
import { inspect } from "./inspect.ts";

const FRAME_MS = 150;
const BLANK = checked(tileInfo, { id: 0 }, "a tile");

function infoOf(tileset: Tileset, id: number): TileInfo {
  return findById(tileset.tiles, id) ?? { ...BLANK, id };
}

type ChangeTile = (tile: TileInfo) => Partial<TileInfo>;

function changeTiles(
  editor: Editor,
  { id }: Tileset,
  ids: readonly number[],
  change: ChangeTile,
): void {
  changeArt(editor, "tilesets", id, (tileset) => {
    const tiles = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
    for (const tile of ids.map((id) => infoOf(tileset, id))) {
      tiles.set(tile.id, { ...tile, ...change(tile) });
    }
    return { tiles: [...tiles.values()] };
  });
}

/** The tiles chosen in the palette. A change applies to all of them. */
export function TileInspector(
  { editor, tileset, ids }: { editor: Editor; tileset: Tileset; ids: readonly number[] },
): JSX.Element {
  const tiles = ids.map((id) => infoOf(tileset, id)), [first] = tiles, isOne = ids.length === 1;
  const update = (change: ChangeTile) => changeTiles(editor, tileset, ids, change);
  const shapes = first.collision.length;

  async function editCollision(): Promise<void> {
    const { askCollision } = await import("../../later.ts");
    const collision = await askCollision(editor, tileset, first);
    if (collision) update(() => ({ collision }));
  }

  function animate(): void {
    changeTiles(editor, tileset, [first.id], () => ({ animation: framesOf(ids) }));
    inspect(editor, { kind: "tiles", id: tileset.id, tiles: [first.id] });
  }

  return (
    <SharedArtGuard editor={editor} kind="tilesets" record={tileset}>
      <Section
        title={isOne ? `Tile ${first.id}` : `${ids.length} tiles`}
        actions={<TileIcon editor={editor} tileset={tileset} data={first.id} size={24} />}
      >
        <TextField
          label="Type"
          value={tiles.every(({ type }) => type === first.type) ? first.type : ""}
          onCommit={(type) => update(() => ({ type }))}
        />
        <DefaultBits
          names={editor.view.value.settings.bitNames}
          bits={tiles.reduce((common, { bits }) => common & bits, first.bits)}
          onCommit={(bit, on) => update(({ bits }) => ({ bits: withBit(bits, bit, on) }))}
        />
        <Checkbox
          label="Solid"
          value={tiles.every(({ solid }) => solid)}
          onCommit={(solid) => update(() => ({ solid }))}
        />
        <Button icon={VectorSquare} onClick={editCollision}>
          {shapes === 0 ? "Draw a collision shape…" : `Edit collision (${shapes})…`}
        </Button>
        {!isOne && <Button onClick={animate}>Make these the frames of tile {first.id}</Button>}
      </Section>
      {isOne && <Animation editor={editor} tileset={tileset} tile={first} update={update} />}
      <PropertiesSection
        editor={editor}
        properties={first.properties.filter(({ name }) =>
          tiles.every(({ properties }) => properties.some((other) => other.name === name))
        )}
        onChange={(change) => update(({ properties }) => ({ properties: change(properties) }))}
      />
    </SharedArtGuard>
  );
}

function framesOf(ids: readonly number[]): TileInfo["animation"] {
  return ids.map((tile) => ({ tile, duration: FRAME_MS }));
}

function Animation(
  { editor, tileset, tile, update }: {
    editor: Editor;
    tileset: Tileset;
    tile: TileInfo;
    update(change: ChangeTile): void;
  },
): JSX.Element {
  async function addFrames(): Promise<void> {
    const { pickTiles } = await import("../../later.ts");
    const picked = await pickTiles(editor, "Add frames", [tileset]);
    if (picked) {
      update(({ animation }) => ({ animation: [...animation, ...framesOf(picked.tiles)] }));
    }
  }
  const setDuration = (at: number, duration: number) =>
    update(({ animation }) => ({
      animation: animation.map((frame, nth) => nth === at ? { ...frame, duration } : frame),
    }));

  return (
    <Section
      title="Animation"
      actions={<IconButton icon={Plus} label="Add frames" onClick={addFrames} />}
    >
      {tile.animation.length === 0 && (
        <p class="muted">Add frames with +, and it plays on the map.</p>
      )}
      {tile.animation.map((frame, at) => (
        <div class="row" key={at}>
          <TileIcon editor={editor} tileset={tileset} data={frame.tile} size={24} />
          <span class="muted frame-tile">{frame.tile}</span>
          <NumberField
            bare
            whole
            label={`Milliseconds of frame ${at + 1}`}
            min={1}
            step={10}
            value={frame.duration}
            onCommit={(duration) => setDuration(at, duration)}
          />
          <span class="muted">ms</span>
          <IconButton
            icon={Trash2}
            label={`Remove frame ${at + 1}`}
            onClick={() => update(({ animation }) => ({ animation: animation.toSpliced(at, 1) }))}
          />
        </div>
      ))}
    </Section>
  );
}
