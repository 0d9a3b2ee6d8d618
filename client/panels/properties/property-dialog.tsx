import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { GroutError } from "../../../shared/error.ts";
import type { Json, Property } from "../../../shared/map/records/fields.ts";
import { Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import { Field, Select, TextField } from "../../controls/fields.tsx";

const TYPES: { value: Property["type"]; label: string; start: Json }[] = [
  { value: "text", label: "Text", start: "" },
  { value: "number", label: "Number", start: 0 },
  { value: "boolean", label: "Yes or no", start: false },
  { value: "colour", label: "Colour", start: "#ffffff" },
  { value: "enum", label: "One of a list", start: "" },
  { value: "object", label: "Another object", start: 0 },
];

interface Props {
  /** The property to change, if it is not a new one. */
  old?: Property;
  siblings: readonly Property[];
}

/** Asks for a property's name and type. */
export function askProperty(props: Props): Promise<Property | undefined> {
  return openDialog<Property>((close) => <PropertyDialog {...props} close={close} />);
}

function PropertyDialog(
  { old, siblings, close }: Props & { close(property: Property): void },
): JSX.Element {
  const [name, setName] = useState(old?.name ?? "");
  const [type, setType] = useState(old?.type ?? "text");
  const [choices, setChoices] = useState(old?.options.join("\n") ?? "");

  function submit(): void {
    if (!name) throw new GroutError("A property needs a name.");
    if (name !== old?.name && siblings.some((sibling) => sibling.name === name)) {
      throw new GroutError(`There is already a property called "${name}".`);
    }
    const lines = choices.split("\n").map((line) => line.trim()).filter(Boolean);
    const options = type === "enum" ? [...new Set(lines)] : [];
    if (type === "enum" && options.length === 0) throw new GroutError("Give at least one choice.");
    const kept = old?.type === type ? old : undefined;
    const value = kept?.value ?? options[0] ?? TYPES.find(({ value }) => value === type)?.start;
    close({ name, type, value, options, extra: kept?.extra ?? {} });
  }

  return (
    <Dialog
      title={old ? "Change property" : "New property"}
      size="small"
      onSubmit={submit}
      actions={<DialogActions label={old ? "Change" : "Add"} />}
    >
      <TextField label="Name" value={name} onCommit={(name) => setName(name.trim())} />
      {type !== "other" && <Select label="Type" value={type} options={TYPES} onCommit={setType} />}
      {type === "enum" && (
        <Field label="Choices">
          <textarea
            rows={4}
            placeholder="One on each line"
            value={choices}
            onInput={(event) => setChoices(event.currentTarget.value)}
          />
        </Field>
      )}
    </Dialog>
  );
}
