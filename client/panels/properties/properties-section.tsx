import { Pencil, Plus, RotateCcw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Property } from "../../../shared/map/records/fields.ts";
import { IconButton } from "../../controls/button.tsx";
import { MenuButton } from "../../controls/menu.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { PropertyValue } from "./property-value.tsx";

/** Takes the list as it is when the edit is made, which a teammate may have changed by then. */
export type ChangeProperties = (change: (properties: Property[]) => Property[]) => unknown;

interface Props {
  editor: Editor;
  properties: readonly Property[];
  /** An object's type's fields. They show their defaults until the object sets its own value. */
  fields?: readonly Property[];
  /** These are a type's fields, whose objects have to follow a change of name. */
  definesFields?: boolean;
  onChange: ChangeProperties;
}

function replacing(name: string, property: Property): (list: Property[]) => Property[] {
  return (list) => {
    const at = list.findIndex((other) => other.name === name);
    return at < 0 ? [...list, property] : list.with(at, property);
  };
}

export function PropertiesSection(props: Props): JSX.Element {
  const { editor, properties, fields = [], definesFields, onChange } = props;
  const remove = (name: string) => onChange((list) => list.filter((other) => other.name !== name));

  async function define(old?: Property): Promise<void> {
    const { askProperty, renamedField } = await import("../../later.ts");
    const property = await askProperty({ old, siblings: properties });
    if (!property) return;
    const defined = old && definesFields ? renamedField(old, property) : property;
    await onChange(replacing(old?.name ?? property.name, defined));
  }

  function action(property: Property): JSX.Element {
    const { name } = property, field = fields.find((field) => field.name === name);
    return field
      ? (
        <IconButton
          icon={RotateCcw}
          label={`Reset ${name} to its default`}
          disabled={field === property}
          onClick={() => remove(name)}
        />
      )
      : (
        <MenuButton
          label={`Actions for ${name}`}
          entries={() => [
            { label: "Change name or type…", icon: Pencil, run: () => define(property) },
            { label: "Remove", icon: Trash2, danger: true, run: () => remove(name) },
          ]}
        />
      );
  }

  return (
    <Section
      title={definesFields ? "Fields and defaults" : "Properties"}
      actions={<IconButton icon={Plus} label="Add a property" onClick={() => define()} />}
    >
      {properties.length === 0 && <p class="muted">Add values for your game to read with +.</p>}
      {properties.map((property) => (
        <div class="field property" key={property.name}>
          <span data-tip={property.name}>{property.name}</span>
          <div class="row">
            <PropertyValue
              editor={editor}
              property={property}
              onCommit={(value) => onChange(replacing(property.name, { ...property, value }))}
            />
            {action(property)}
          </div>
        </div>
      ))}
    </Section>
  );
}
