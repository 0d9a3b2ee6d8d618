import { FileUp, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../shared/error.ts";
import type { Access, Link } from "../../../shared/sync/link.ts";
import type { Summary } from "../../../shared/sync/listing.ts";
import { Button } from "../../controls/button.tsx";

import { matches, SearchField } from "../../controls/search-field.tsx";
import { Empty } from "../../controls/section.tsx";
import { pickAndImport } from "../../files/actions.ts";
import { acceptDrops } from "../../files/drop.ts";
import { UnsentList } from "../../team/offline/unsent-list.tsx";
import { HomeLink } from "../address.tsx";
import { MeButton } from "../me-button.tsx";
import type { Fresh } from "../use-fresh.ts";
import { Cards } from "./cards.tsx";

interface Props {
  title: string;
  /** Everything known. */
  list: Fresh<readonly Summary[]>;
  /** The project whose maps are shown, or null for the home page. */
  project: string | null;
  /** Where new maps go; null if I may not make any. */
  place: Access | Link | null;
  /** More buttons, before Import and New map. */
  actions?: ComponentChildren;
  /** What follows the lists. */
  children?: ComponentChildren;
}

/** Maps and projects as cards, with a search and the trash. */
export function ListPage({ title, list, project, place, actions, children }: Props): JSX.Element {
  const [search, setSearch] = useState(""), [inTrash, setInTrash] = useState(false);
  const all = list.value ?? [], ids = new Set(all.map(({ id }) => id));
  const binned = new Set(all.filter(({ trashed }) => trashed).map(({ id }) => id));
  // A project's maps stay inside it, unless they are searched for or in the trash.
  const isOnThisPage = (item: Summary) =>
    item.project === project ||
    (!ids.has(item.project!) || search !== "" || inTrash) && !binned.has(item.project!);
  const shown = all.filter((item) =>
    item.id !== project && binned.has(item.id) === inTrash && isOnThisPage(item) &&
    matches(item.name, search)
  );

  async function newMap(): Promise<void> {
    await (await import("../../later.ts")).openNewMapDialog(place!);
  }

  const target = place && "id" in place ? { project: place } : {};
  useEffect(() => place ? acceptDrops(target) : undefined, [place?.secret]);

  return (
    <div class="list-page">
      <header class="top-bar">
        <HomeLink />
        <strong>Grout</strong>
        <span class="grow muted clipped">{project && "/ Project"}</span>
        <MeButton />
      </header>
      <main>
        <div class="list-head">
          <h1 class="clipped">{inTrash ? "Trash" : title}</h1>
          <SearchField label="Search" value={search} onInput={setSearch} />
          {(binned.size > 0 || inTrash) && (
            <Button
              icon={Trash2}
              pressed={inTrash}
              onClick={() => setInTrash(!inTrash)}
            >
              Trash
            </Button>
          )}
          {actions}
          {place && (
            <>
              <Button
                icon={FileUp}
                tip="Tiled, LDtk, GameMaker and more"
                onClick={() => pickAndImport(target)}
              >
                Import
              </Button>
              <Button kind="primary" icon={Plus} onClick={newMap}>New map</Button>
            </>
          )}
        </div>
        <UnsentList />
        {list.error !== undefined && (
          <p class="notice warning" role="alert">{messageOf(list.error)}</p>
        )}
        {(["project", "map"] as const).map((kind) => (
          <Cards
            key={kind}
            label={kind === "map" ? "Maps" : "Projects"}
            items={shown.filter((item) => item.kind === kind)}
            all={all}
            namesProjects={!project}
            refresh={list.refresh}
          />
        ))}
        {list.value && shown.length === 0 && (
          <Empty>
            {search
              ? `Nothing here is called "${search}".`
              : inTrash
              ? "The trash is empty."
              : place
              ? "No maps yet. Start one with New map, or import those that you have."
              : "Maps that you open from a link will be listed here."}
          </Empty>
        )}
        {children}
      </main>
    </div>
  );
}
