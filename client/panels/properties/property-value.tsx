import type { JSX } from "preact";
import type { Json, Property } from "../../../shared/map/records/fields.ts";
import { findById } from "../../../shared/map/records/record.ts";
import { Button } from "../../controls/button.tsx";
import { Checkbox, ColourField, NumberField, Select, TextField } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";
import { objectLabel } from "../objects/shapes.ts";

/** The control that suits a property's type. */
export function PropertyValue(
  { editor, property, onCommit }: {
    editor: Editor;
    property: Property;
    onCommit(value: Json): unknown;
  },
): JSX.Element {
  const { name, value, options } = property, field = { bare: true, label: name, onCommit };
  switch (property.type) {
    case "text":
      return String(value).includes("\n")
        ? (
          <textarea
            key={value}
            aria-label={name}
            defaultValue={String(value)}
            onChange={(event) => onCommit(event.currentTarget.value)}
          />
        )
        : <TextField {...field} value={String(value)} />;
    case "number":
      return <NumberField {...field} value={Number(value)} />;
    case "boolean":
      return <Checkbox {...field} value={value === true} />;
    case "colour":
      return <ColourField {...field} value={String(value) || "#000000"} />;
    case "enum": {
      const choices = [...new Set([...options, String(value)])];
      return (
        <Select
          {...field}
          value={String(value)}
          options={choices.map((choice) => ({ value: choice, label: choice }))}
        />
      );
    }
    case "object": {
      const target = findById(editor.view.value.objects, Number(value));
      const pick = async () => {
        const id = await (await import("../../later.ts")).pickObject(editor, name);
        if (id !== undefined) onCommit(id);
      };
      return (
        <Button class="grow" tip={`Choose the object for ${name}`} onClick={pick}>
          <span class="clipped">{target ? objectLabel(target) : value ? "Deleted" : "None"}</span>
        </Button>
      );
    }
    case "other":
      return (
        <code class="grow clipped" data-tip={JSON.stringify(value).slice(0, 500)}>
          {JSON.stringify(value)}
        </code>
      );
  }
}
