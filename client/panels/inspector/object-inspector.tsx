import { Shapes } from "lucide-preact";
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import { findById } from "../../../shared/map/records/record.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import { objectProperties } from "../../../shared/map/snapshot.ts";
import { Checkbox, NumberField, Select, TextField } from "../../controls/fields.tsx";
import { MenuButton, type MenuEntry } from "../../controls/menu.tsx";
import { PairField } from "../../controls/pair-field.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { whyLocked } from "../../tools/surface.ts";
import { writeRecords } from "../../tools/write.ts";
import { commandEntries, commandWithId } from "../command-entries.ts";
import { SHAPES } from "../objects/shapes.ts";
import { PropertiesSection } from "../properties/properties-section.tsx";
import { inspect } from "./inspect.ts";

const MENU = ["bring-to-front", "send-to-back", "duplicate", "delete"];

/** The selected objects. A change applies to all of them. */
export function ObjectInspector(
  { editor, objects }: { editor: Editor; objects: readonly MapObject[] },
): JSX.Element {
  const { map } = editor, view = editor.view.value, records = map.records.objects, types = useId();
  const [first] = objects, isOne = objects.length === 1;
  const common = (field: "name" | "type") =>
    objects.every((object) => object[field] === first[field]) ? first[field] : "";
  const type = view.objectTypes.find(({ name }) => name === common("type"));
  const locked = [...new Set(objects.map(({ layer }) => layer))]
    .map((id) => whyLocked(editor, findById(view.layers, id)!)).find(Boolean);

  const each = (change: (object: MapObject) => unknown) =>
    writeRecords(editor, () =>
      objects.map(({ id }) => () => {
        const now = records.get(id);
        if (now) change(now);
      }));
  const update = (changes: Partial<MapObject>) => each(({ id }) => records.update(id, changes));

  const menu = (): MenuEntry[] => [
    type !== undefined && {
      label: `Edit the type "${type.name}"`,
      icon: Shapes,
      run: () => inspect(editor, { kind: "objectType", id: type.id }),
    },
    ...commandEntries(editor, MENU.map(commandWithId)),
  ];

  return (
    <fieldset disabled={!!locked}>
      {locked && <p class="notice">{locked}</p>}
      <Section
        title={isOne
          ? `${first.type || SHAPES[first.shape].title} ${first.number}`
          : `${objects.length} objects`}
        actions={<MenuButton label="Object actions" entries={menu} />}
      >
        <TextField label="Name" value={common("name")} onCommit={(name) => update({ name })} />
        <TextField
          label="Type"
          list={types}
          value={common("type")}
          onCommit={(type) => update({ type })}
        />
        <datalist id={types}>
          {view.objectTypes.map(({ id, name }) => <option key={id} value={name} />)}
        </datalist>
        <Select
          label="Layer"
          value={first.layer}
          options={view.layers.filter(({ kind }) => kind === "object").reverse()
            .map(({ id, name }) => ({ value: id, label: name }))}
          onCommit={(layer) => update({ layer })}
        />
        {isOne && (
          <PairField
            label="Position"
            kind="place"
            record={first}
            keys={["x", "y"]}
            onCommit={update}
          />
        )}
        {objects.every(({ shape }) => ["rectangle", "ellipse", "tile"].includes(shape)) && (
          <PairField
            label="Size"
            kind="size"
            min={0}
            record={first}
            keys={["width", "height"]}
            onCommit={update}
          />
        )}
        {first.shape !== "point" && (
          <NumberField
            label="Rotation"
            value={first.rotation}
            onCommit={(rotation) => update({ rotation })}
          />
        )}
        <Checkbox
          label="Visible"
          value={objects.every(({ visible }) => visible)}
          onCommit={(visible) => update({ visible })}
        />
      </Section>
      <PropertiesSection
        editor={editor}
        fields={type?.properties}
        properties={objectProperties(view, first)}
        onChange={(change) =>
          each(({ id, properties }) => records.update(id, { properties: change(properties) }))}
      />
    </fieldset>
  );
}
