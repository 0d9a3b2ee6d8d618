import { Download, Share2 } from "lucide-preact";
import type { JSX } from "preact";

import { allows, type Link } from "../../../shared/sync/link.ts";
import { Refusal } from "../../../shared/sync/refusal.ts";
import { Button } from "../../controls/button.tsx";
import { openShareDialog } from "../../dialogs/share/share-dialog.tsx";
import { exportProject } from "../../files/actions.ts";
import { FailurePage, LoadingPage, useTitle } from "../message-page.tsx";
import { describeFully, noteOpened } from "../places.ts";
import { useFresh } from "../use-fresh.ts";
import { ListPage } from "./list-page.tsx";

export function ProjectPage({ link }: { link: Link }): JSX.Element {
  const { value: project, error, refresh } = useFresh(async () => {
    const { link: asked, details } = await describeFully(link);
    if (asked === link) noteOpened(details);
    return details;
  }, []);
  useTitle(project?.name ?? "");
  if (error instanceof Refusal || error && !project) {
    return <FailurePage kind="project" error={error} />;
  }
  if (!project) return <LoadingPage />;

  const edits = allows(project.role, "edit");
  return (
    <ListPage
      title={project.name || "Untitled"}
      list={{ value: [project, ...project.maps], error, refresh }}
      project={project.id}
      place={edits ? link : null}
      actions={
        <>
          <Button
            icon={Share2}
            onClick={() => openShareDialog([link])}
          >
            Share
          </Button>
          <Button icon={Download} onClick={() => exportProject(link)}>Export all</Button>
        </>
      }
    />
  );
}
