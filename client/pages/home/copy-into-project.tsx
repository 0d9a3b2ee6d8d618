import { FolderInput } from "lucide-preact";
import * as api from "../../../shared/sync/api.ts";
import { linkTo, type Summary } from "../../../shared/sync/listing.ts";
import { Dialog, openDialog } from "../../controls/dialog.tsx";
import { withProgress } from "../../controls/progress.tsx";
import { toast } from "../../controls/toast.tsx";
import { thisServer } from "../address.tsx";
import { readWhole } from "./read-whole.ts";

export async function copyIntoProject(item: Summary, projects: readonly Summary[]): Promise<void> {
  const project = await openDialog<Summary>((close) => (
    <Dialog title={`Copy "${item.name}" into`} size="small">
      <p class="muted">Art that the project already has keeps the project's version.</p>
      <div>
        {projects.map((project) => (
          <button
            key={project.id}
            type="button"
            class="list-row"
            onClick={() => close(project)}
          >
            <FolderInput />
            <span class="clipped">{project.name || "Untitled"}</span>
          </button>
        ))}
      </div>
    </Dialog>
  ));
  if (!project) return;
  await withProgress(`Copying "${item.name}"`, async ({ signal }) => {
    const whole = await readWhole(linkTo(item, thisServer()));
    signal.throwIfAborted();
    await api.addMap(linkTo(project, thisServer()), whole);
  });
  toast(`"${item.name}" is now in "${project.name}" too.`);
}
