import { X } from "lucide-preact";
import type { JSX } from "preact";
import { CommandButton } from "../../commands/command-button.tsx";
import { runCommand } from "../../commands/run.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { ColourField, FieldRow, TextField } from "../../controls/fields.tsx";
import { CELL_SIZE, PairField } from "../../controls/pair-field.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { commandWithId } from "../command-entries.ts";
import { PropertiesSection } from "../properties/properties-section.tsx";
import { usePart } from "../use-part.ts";

const FIRST_BACKGROUND = "#808080";

export function MapPanel({ editor }: { editor: Editor }): JSX.Element {
  const { map } = editor, settings = usePart(editor, "settings"), { bounds, background } = settings;
  return (
    <>
      <Section title="Map" actions={<CommandButton editor={editor} id="duplicate-map" />}>
        <TextField
          label="Name"
          value={settings.name}
          onCommit={(name) => map.updateSettings({ name })}
        />
        <FieldRow label="Size">
          <Button
            class="grow"
            tip="Resize the map"
            onClick={() => runCommand(editor, commandWithId("resize-map"))}
          >
            {bounds ? `${bounds.width} × ${bounds.height}` : "Infinite"}
          </Button>
          <CommandButton editor={editor} id="crop-to-content" />
        </FieldRow>
        <PairField
          {...CELL_SIZE}
          record={settings}
          keys={["tileWidth", "tileHeight"]}
          onCommit={(changes) => map.updateSettings(changes)}
        />
        <FieldRow label="Background">
          <ColourField
            bare
            label="Background colour"
            value={background ?? FIRST_BACKGROUND}
            onCommit={(background) => map.updateSettings({ background })}
          />
          <span class="grow">{background ?? "None"}</span>
          {background && (
            <IconButton
              icon={X}
              label="No background"
              onClick={() => map.updateSettings({ background: null })}
            />
          )}
        </FieldRow>
        <dl class="facts">
          <dt>Orientation</dt>
          <dd>{settings.orientation}</dd>
        </dl>
      </Section>
      <PropertiesSection
        editor={editor}
        properties={settings.properties}
        onChange={(change) => map.updateSettings({ properties: change(map.settings.properties) })}
      />
    </>
  );
}
