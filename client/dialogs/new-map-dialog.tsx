import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Settings } from "../../shared/map/records/schemas.ts";
import { starterMap, type StarterOptions } from "../../shared/starter/starter.ts";
import { addMap, describe } from "../../shared/sync/api.ts";
import type { Access, Link } from "../../shared/sync/link.ts";
import { Dialog, DialogActions, openDialog } from "../controls/dialog.tsx";
import { Checkbox, Segmented, TextField } from "../controls/fields.tsx";
import { CELL_SIZE, MAP_SIZE, PairField } from "../controls/pair-field.tsx";
import { openMade } from "../pages/places.ts";

type Shape = Required<Omit<StarterOptions, "name">>;

const TOP_DOWN: Shape = {
  width: 64,
  height: 48,
  tileWidth: 16,
  tileHeight: 16,
  orientation: "orthogonal",
  infinite: false,
};
const ISOMETRIC = { orientation: "isometric", tileWidth: 32, tileHeight: 16 } as const;

const PRESETS: Record<string, Shape> = {
  "Top-down": TOP_DOWN,
  "One screen": { ...TOP_DOWN, width: 20, height: 15, tileWidth: 32, tileHeight: 32 },
  "Platformer": { ...TOP_DOWN, width: 100, height: 60 },
  "Large world": { ...TOP_DOWN, width: 256, height: 256 },
  "Isometric": { ...TOP_DOWN, ...ISOMETRIC, width: 32, height: 32 },
  "Infinite": { ...TOP_DOWN, infinite: true },
};

function summary({ width, height, tileWidth, tileHeight, infinite }: Shape): string {
  const tile = tileWidth === tileHeight ? tileWidth : `${tileWidth} × ${tileHeight}`;
  return `${infinite ? "No edges" : `${width} × ${height}`}, ${tile} px`;
}

/** Makes a map on the server or in a project, and opens it. It starts in the shape of `like`. */
export async function openNewMapDialog(place: Access | Link, like?: Settings): Promise<void> {
  const { orientation, tileWidth, tileHeight } = like ?? TOP_DOWN;
  const { width, height } = like?.bounds ?? TOP_DOWN, infinite = like?.bounds === null;
  const first = { width, height, tileWidth, tileHeight, orientation, infinite };
  const hasArt = "id" in place && (await describe(place)).maps.length > 0;
  await openDialog((close) => <NewMapDialog {...{ place, first, hasArt, close }} />);
}

interface Props {
  place: Access | Link;
  first: Shape;
  /** The place is a project with art of its own, which the new map gets. */
  hasArt: boolean;
  close(): void;
}

function NewMapDialog({ place, first, hasArt, close }: Props): JSX.Element {
  const [starterArt, setStarterArt] = useState(!hasArt);
  const [name, setName] = useState("Untitled"), [shape, setShape] = useState(first);
  const change = (changes: Partial<Shape>) => setShape((shape) => ({ ...shape, ...changes }));

  async function create(): Promise<void> {
    const { snapshot, images } = starterMap({ ...shape, name: name.trim() || "Untitled" });
    const bare = { snapshot: { ...snapshot, tilesets: [], terrains: [] }, images: new Map() };
    const made = await addMap(place, starterArt ? { snapshot, images } : bare);
    close();
    openMade(made, place);
  }

  return (
    <Dialog title="New map" onSubmit={create} actions={<DialogActions label="Create" />}>
      <TextField label="Name" value={name} onCommit={setName} />
      <div class="presets" role="group" aria-label="Presets">
        {Object.entries(PRESETS).map(([title, preset]) => (
          <button
            key={title}
            type="button"
            aria-pressed={summary(preset) === summary(shape) &&
              preset.orientation === shape.orientation}
            onClick={() => setShape(preset)}
          >
            <strong>{title}</strong> <span class="muted">{summary(preset)}</span>
          </button>
        ))}
      </div>
      <Segmented
        label="Orientation"
        value={shape.orientation}
        options={[{ value: "orthogonal", label: "Orthogonal" }, {
          value: "isometric",
          label: "Isometric",
        }]}
        onCommit={(orientation) =>
          orientation !== shape.orientation &&
          change({
            orientation,
            tileWidth: shape.tileHeight * (orientation === "isometric" ? 2 : 1),
          })}
      />
      <PairField
        {...CELL_SIZE}
        record={shape}
        keys={["tileWidth", "tileHeight"]}
        onCommit={change}
      />
      <PairField
        {...MAP_SIZE}
        disabled={shape.infinite}
        record={shape}
        keys={["width", "height"]}
        onCommit={change}
      />
      <Checkbox
        label="Infinite: it grows as you paint"
        value={shape.infinite}
        onCommit={(infinite) => change({ infinite })}
      />
      <Checkbox
        label={hasArt ? "Add the starter art to the project's own" : "Begin with the starter art"}
        value={starterArt}
        onCommit={setStarterArt}
      />
    </Dialog>
  );
}
