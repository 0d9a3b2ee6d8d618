// What counts as a terrain's neighbour.
import type { JSX } from "preact";
import type { Id } from "../../../shared/map/id.ts";
import type { Terrain } from "../../../shared/map/records/schemas.ts";
import { Checkbox, FieldRow, Segmented } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";

export function RuleFields({ editor, terrain }: { editor: Editor; terrain: Terrain }): JSX.Element {
  const { terrains, tilesets } = editor.view.value, joined = terrain.neighbours ?? [terrain.id];
  const update = (changes: Partial<Terrain>) =>
    editor.map.records.terrains.update(terrain.id, changes);
  const sources = [
    { id: terrain.id, label: "Itself" },
    ...terrains.filter(({ id }) => id !== terrain.id).map(({ id, name }) => ({ id, label: name })),
    ...tilesets.filter(({ expandedFrom }) => !expandedFrom)
      .map(({ id, name }) => ({ id, label: `Tiles of ${name}` })),
  ];

  function join(id: Id, on: boolean): void {
    const ids = on ? [...joined, id] : joined.filter((other) => other !== id);
    update({ neighbours: ids.length === 1 && ids[0] === terrain.id ? null : ids });
  }

  return (
    <>
      <FieldRow label="Joins">
        <div class="joins">
          {sources.map(({ id, label }) => (
            <Checkbox
              key={id}
              label={label}
              value={joined.includes(id)}
              onCommit={(on) => join(id, on)}
            />
          ))}
        </div>
      </FieldRow>
      <p class="muted hint">For walls that face floors, tick the floors and untick Itself.</p>
      <Segmented
        label="Looks on"
        value={terrain.looksAt}
        options={[
          { value: "own-layer", label: "Its own layer" },
          { value: "every-layer", label: "Every layer" },
        ] as const}
        onCommit={(looksAt) => update({ looksAt })}
      />
      <Segmented
        label="Map's edge"
        value={terrain.outside}
        options={[
          { value: "empty", label: "Is a border" },
          { value: "filled", label: "Carries on" },
        ] as const}
        onCommit={(outside) => update({ outside })}
      />
    </>
  );
}
