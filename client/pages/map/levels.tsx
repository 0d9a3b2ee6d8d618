import { FolderOpen, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { describe } from "../../../shared/sync/api.ts";
import { formatLink, type Link } from "../../../shared/sync/link.ts";
import { Avatars } from "../../controls/avatar.tsx";
import { IconButton } from "../../controls/button.tsx";
import type { Editor } from "../../editor.ts";
import { usePart } from "../../panels/use-part.ts";
import { PageLink } from "../address.tsx";
import { useFresh } from "../use-fresh.ts";

/** A tab for each map of the project. */
export function Levels({ editor, project }: { editor: Editor; project: Link }): JSX.Element {
  const details = useFresh(() => describe(project), []).value,
    settings = usePart(editor, "settings");
  const openId = editor.live!.link.id, strip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    strip.current!.querySelector("[aria-current]")?.scrollIntoView({
      block: "nearest",
      inline: "center",
    });
  }, [details === undefined]);

  async function add(): Promise<void> {
    const { openNewMapDialog } = await import("../../later.ts");
    await openNewMapDialog(project, settings);
  }

  return (
    <nav class="levels" aria-label="Maps of the project">
      <PageLink href={formatLink(project)} class="button quiet" data-tip="Open the project">
        <FolderOpen />
        <span class="clipped">{details?.name || "Project"}</span>
      </PageLink>
      <div
        class="strip"
        ref={strip}
        onWheel={(event) => event.currentTarget.scrollLeft += event.deltaY}
      >
        {details?.maps.filter(({ trashed }) => !trashed).map(({ id, name, present }) => (
          <PageLink
            key={id}
            href={formatLink({ ...project, kind: "map", id })}
            class="button quiet"
            aria-current={id === openId ? "page" : undefined}
          >
            <span class="clipped">{(id === openId ? settings.name : name) || "Untitled"}</span>
            {id !== openId && present.length > 0 && <Avatars people={present} />}
          </PageLink>
        ))}
      </div>
      {!editor.map.readOnly && (
        <IconButton icon={Plus} label="New map in this project" onClick={add} />
      )}
    </nav>
  );
}
