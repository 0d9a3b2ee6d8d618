import { Bookmark } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Version } from "../../../shared/sync/listing.ts";
import { CommandButton } from "../../commands/command-button.tsx";
import { Segmented } from "../../controls/fields.tsx";
import { MenuButton } from "../../controls/menu.tsx";
import { Empty } from "../../controls/section.tsx";
import { attempt } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { teamOf } from "../team-state.ts";
import { dayOf, timeOfDay } from "../times.ts";
import { uncoverMap } from "../uncover-map.ts";
import { usePages } from "../use-pages.tsx";
import { showVersion } from "./preview.tsx";
import { versionMenu } from "./version-actions.ts";

const FILTERS = [{ value: false, label: "All" }, { value: true, label: "Named" }];

export function HistoryPanel(
  { editor, versions }: { editor: Editor; versions: readonly Version[] },
): JSX.Element {
  const [onlyNamed, setOnlyNamed] = useState(false), open = teamOf(editor).version.value;
  const { shown, more } = usePages(versions.filter(({ name }) => name || !onlyNamed));

  async function show(version: Version): Promise<void> {
    await showVersion(editor, version, versions[versions.indexOf(version) + 1]);
    uncoverMap(editor);
  }

  const row = (version: Version) => (
    <li key={version.id} class="version">
      <button
        type="button"
        class="team-row"
        aria-current={version.id === open?.version.value.id}
        onClick={() => attempt(() => show(version))}
      >
        <span class="byline">
          {version.name && <Bookmark />}
          <strong class="clipped">{version.name || timeOfDay(version.time)}</strong>
          <span class="muted">{version.name ? timeOfDay(version.time) : version.reason}</span>
        </span>
        <span class="muted excerpt">{version.contributors.join(", ")}</span>
      </button>
      <MenuButton label="Version menu" entries={() => versionMenu(editor, version)} />
    </li>
  );

  return (
    <>
      <div class="row team-panel-head">
        <Segmented
          label="Versions to show"
          bare
          options={FILTERS}
          value={onlyNamed}
          onCommit={setOnlyNamed}
        />
        {!editor.map.readOnly && <CommandButton editor={editor} id="save-version" />}
      </div>
      <div class="team-list">
        <button type="button" class="team-row" aria-current={!open} onClick={() => open?.close()}>
          <strong>Current map</strong>
        </button>
      </div>
      {shown.length === 0 && <Empty>No version has a name yet.</Empty>}
      {[...Map.groupBy(shown, ({ time }) => dayOf(time))].map(([day, versions]) => (
        <div key={day} class="history-day">
          <h3>{day}</h3>
          <ul class="team-list" aria-label={day}>{versions.map(row)}</ul>
        </div>
      ))}
      {more}
    </>
  );
}
