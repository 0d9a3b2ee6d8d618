import type { JSX } from "preact";
import { LIMITS } from "../../shared/limits.ts";
import { Button } from "../controls/button.tsx";
import { Dialog, openDialog } from "../controls/dialog.tsx";
import { FieldRow, Segmented, TextField } from "../controls/fields.tsx";
import { COLOURS, me } from "../me.ts";
import { theme } from "../preferences.ts";

export function openMeDialog(): Promise<void> {
  return openDialog((close) => <MeDialog close={close} />);
}

function MeDialog({ close }: { close(): void }): JSX.Element {
  const change = (changes: Partial<typeof me.value>) => me.value = { ...me.value, ...changes };
  return (
    <Dialog
      title="You"
      size="small"
      onSubmit={close}
      actions={<Button submit kind="primary">Done</Button>}
    >
      <TextField
        label="Name"
        value={me.value.name}
        onCommit={(name) =>
          name.trim() && change({ name: name.trim().slice(0, LIMITS.nameLength) })}
      />
      <FieldRow label="Colour">
        {Object.entries(COLOURS).map(([name, colour]) => (
          <button
            key={name}
            type="button"
            class="colour-dot"
            aria-label={name}
            aria-pressed={colour === me.value.colour}
            style={{ background: colour }}
            onClick={() => change({ colour })}
          />
        ))}
      </FieldRow>
      <Segmented
        label="Theme"
        value={theme.value}
        options={[
          { value: "system", label: "System" },
          { value: "light", label: "Light" },
          { value: "dark", label: "Dark" },
        ]}
        onCommit={(chosen) => theme.value = chosen}
      />
    </Dialog>
  );
}
