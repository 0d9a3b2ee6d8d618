import type { ReadonlySignal } from "@preact/signals";
import { Check, ChevronDown, CloudOff, Download, Eye, LoaderCircle } from "lucide-preact";
import type { JSX } from "preact";
import type { Status } from "../../../shared/sync/live-map.ts";
import { CommandButton } from "../../commands/command-button.tsx";
import { runCommand } from "../../commands/run.ts";
import { Button } from "../../controls/button.tsx";
import { type MenuEntry, openMenu } from "../../controls/menu.tsx";
import type { Editor } from "../../editor.ts";
import { commandEntries, commandWithId } from "../../panels/command-entries.ts";
import { usePart } from "../../panels/use-part.ts";
import { Teammates } from "../../team/presence/teammates.tsx";
import { HomeLink } from "../address.tsx";
import { MeButton } from "../me-button.tsx";
import { useTitle } from "../message-page.tsx";

/** Command ids, in groups. */
const MAP_MENU = [
  ["import", "import-folder", "export", "export-again", "copy-place"],
  ["rename-map", "duplicate-map", "resize-map", "crop-to-content"],
  ["comment", "ping", "history", "save-version"],
  ["grid", "object-names", "animation", "switch-theme"],
  ["command-palette", "shortcut-sheet"],
];

export function TopBar(
  { editor, status }: { editor: Editor; status: ReadonlySignal<Status> },
): JSX.Element {
  const name = usePart(editor, "settings").name || "Untitled", { readOnly } = editor.map;
  const run = (id: string) => () => runCommand(editor, commandWithId(id));
  const menu = () =>
    MAP_MENU.flatMap((
      ids,
    ): MenuEntry[] => [...commandEntries(editor, ids.map(commandWithId)), "separator"]);
  useTitle(name);
  return (
    <header class="top-bar">
      <HomeLink />
      {!readOnly && <CommandButton editor={editor} id="left-panel" />}
      <h1>
        <Button
          kind="quiet"
          tip="Map menu"
          onClick={(event) => openMenu(event.currentTarget, menu())}
        >
          <span class="clipped">{name}</span>
          <ChevronDown />
        </Button>
      </h1>
      <SaveStatus status={status} readOnly={readOnly} />
      <div class="team-place">
        <Teammates editor={editor} />
        <MeButton />
      </div>
      <Button class="when-roomy" icon={Download} onClick={run("export")}>Export</Button>
      {!readOnly && <Button kind="primary" onClick={run("share")}>Share</Button>}
      <CommandButton editor={editor} id="side-panel" />
    </header>
  );
}

const STATES = {
  saved: { icon: Check, text: "Saved", tip: "Every edit is on the server's disk" },
  saving: {
    icon: LoaderCircle,
    text: "Saving…",
    tip: "Some edits are not on the server's disk yet",
  },
  offline: {
    icon: CloudOff,
    text: "Offline",
    tip: "Keep working: your edits merge when the server is back",
  },
  viewing: {
    icon: Eye,
    text: "View only",
    tip: "This link shows the map live, but cannot change it",
  },
};

function SaveStatus(
  { status, readOnly }: { status: ReadonlySignal<Status>; readOnly: boolean },
): JSX.Element {
  const { state, reason } = status.value;
  const shown = state === "offline" || state === "refused"
    ? "offline"
    : readOnly
    ? "viewing"
    : state;
  const { icon: Icon, text, tip } = STATES[shown];
  return (
    <span
      class={`save-status ${shown} ${reason && "troubled"}`}
      role="status"
      aria-label="Connection"
      // Each stroke passes through "Saving…", which is not worth reading out.
      aria-live={shown === "offline" ? "polite" : "off"}
      data-tip={reason ||
        (readOnly && shown === "offline" ? "The map is shown as it last was" : tip)}
    >
      <Icon />
      <span>{text}</span>
      {reason && <span class="clipped">{reason}</span>}
    </span>
  );
}
