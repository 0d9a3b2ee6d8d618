import { Folder } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatLink } from "../../../shared/sync/link.ts";
import type { Summary } from "../../../shared/sync/listing.ts";
import { Avatars } from "../../controls/avatar.tsx";
import { MenuButton, openMenu } from "../../controls/menu.tsx";
import { PageLink } from "../address.tsx";
import { openingLink } from "../places.ts";
import { cardMenu } from "./card-menu.ts";
import { Thumbnail, useInView } from "./thumbnail.tsx";

/** Cards are made this many at a time, as the list is scrolled. */
const BATCH = 24;

const UNITS = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], [
  "minute",
  60,
]] as const;
/** Slow to make, and a map's page has no use for it. */
let relative: Intl.RelativeTimeFormat | undefined;

function ago(time: number): string {
  const seconds = (Date.now() - time) / 1000, unit = UNITS.find(([, length]) => seconds >= length);
  relative ??= new Intl.RelativeTimeFormat("en-GB", { numeric: "auto" });
  return unit ? relative.format(-Math.floor(seconds / unit[1]), unit[0]) : "just now";
}

interface Props {
  label: string;
  items: readonly Summary[];
  /** Everything known, among which are the items' projects and the projects' maps. */
  all: readonly Summary[];
  /** Whether a map's card says which project it is in. */
  namesProjects: boolean;
  refresh(): Promise<void>;
}

export function Cards({ label, items, all, namesProjects, refresh }: Props): JSX.Element {
  const [count, setCount] = useState(BATCH),
    end = useRef<HTMLDivElement>(null),
    atEnd = useInView(end);
  useEffect(() => void (atEnd && setCount(count + BATCH)), [atEnd]);
  const { projects, mapsIn } = useMemo(() => {
    const kept = all.filter(({ trashed }) => !trashed);
    return {
      projects: kept.filter(({ kind }) => kind === "project"),
      mapsIn: Map.groupBy(kept, ({ project }) => project),
    };
  }, [all]);

  function card(item: Summary): JSX.Element {
    const { id, kind, trashed, changed } = item, name = item.name || "Untitled";
    const maps = kind === "map" ? [item] : mapsIn.get(id) ?? [];
    const project = projects.find((project) => project.id === item.project);
    const menu = () => cardMenu(item, projects, refresh);
    const time = trashed ?? Math.max(changed, maps[0]?.changed ?? 0);
    const facts = [
      kind === "project" && !trashed && `${maps.length} ${maps.length === 1 ? "map" : "maps"}`,
      namesProjects && project?.name,
      `${trashed ? "Deleted" : "Changed"} ${ago(time)}`,
      item.role === "view" && "View only",
    ];
    return (
      <li
        key={id}
        class="card"
        onContextMenu={(event) => (event.preventDefault(), openMenu(event, menu()))}
      >
        <div class={`thumbnails of-${kind}`}>
          {!trashed && maps.slice(0, 4).map((map) => <Thumbnail key={map.id} map={map} />)}
        </div>
        <div class="row">
          {kind === "project" && <Folder />}
          <div class="grow">
            <h3 class="clipped">
              {trashed
                ? name
                : <PageLink href={formatLink(openingLink(item, project))}>{name}</PageLink>}
            </h3>
            <p class="muted clipped">{facts.filter(Boolean).join(" · ")}</p>
          </div>
          <Avatars people={maps.flatMap(({ present }) => present)} />
          {menu().some(Boolean) && <MenuButton label={`Actions for ${name}`} entries={menu} />}
        </div>
      </li>
    );
  }

  return (
    <section class="shelf" hidden={items.length === 0}>
      <h2>
        {label} <span class="muted">{items.length}</span>
      </h2>
      <ul class="cards" aria-label={label}>{items.slice(0, count).map(card)}</ul>
      <div ref={end} />
    </section>
  );
}
