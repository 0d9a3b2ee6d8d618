import { Copy, FolderInput, Pencil, RotateCcw, Share2, Trash2, X } from "lucide-preact";

import * as api from "../../../shared/sync/api.ts";
import { allows } from "../../../shared/sync/link.ts";
import { linkTo, type Summary } from "../../../shared/sync/listing.ts";
import { askFirst, askName } from "../../controls/dialog.tsx";
import type { MenuEntry, MenuItem } from "../../controls/menu.tsx";
import { toast } from "../../controls/toast.tsx";
import { thisServer } from "../address.tsx";
import { forgetOpened, openedLinks, serverKey, withKey } from "../places.ts";

/** What can be done to a listed map or project. `projects` are those that it could be copied into. */
export function cardMenu(
  item: Summary,
  projects: readonly Summary[],
  refresh: () => Promise<void>,
): MenuEntry[] {
  const link = linkTo(item, thisServer()), { name } = item;
  const edits = allows(item.role, "edit"), owns = item.role === "owner";
  const targets = projects.filter(({ id, role }) => allows(role, "edit") && id !== item.project);

  async function rename(): Promise<void> {
    const typed = await askName(`Rename "${name}"`, name, "Rename");
    if (typed) await api.rename(link, typed);
  }

  async function trash(): Promise<void> {
    await api.moveToTrash(link);
    const action = { label: "Undo", run: () => api.restoreFromTrash(link).then(refresh) };
    toast(`"${name}" is in the trash.`, { action });
  }

  async function deleteForGood(): Promise<void> {
    const lost = item.kind === "map" ? "its history" : "all its maps";
    const warning = `"${name}" and ${lost} will be gone for everyone. This cannot be undone.`;
    if (await askFirst("Delete for good?", warning, "Delete")) await api.deleteForGood(link);
  }

  const entries: (MenuItem | false)[] = item.trashed
    ? [
      { label: "Restore", icon: RotateCcw, run: () => api.restoreFromTrash(link) },
      { label: "Delete for good…", icon: Trash2, danger: true, run: deleteForGood },
    ]
    : [
      Object.keys(item.secrets).length > 0 &&
      {
        label: "Share…",
        icon: Share2,
        run: async () => (await import("../../later.ts")).openShareDialog([link]),
      },
      edits && { label: "Rename…", icon: Pencil, run: rename },
      item.kind === "map" && edits && (serverKey.value !== null || item.project !== null) && {
        label: "Duplicate",
        icon: Copy,
        run: () => api.duplicate(withKey(link), { name: `${name} copy` }),
      },
      item.kind === "map" && targets.length > 0 &&
      {
        label: "Copy into a project…",
        icon: FolderInput,
        run: async () => (await import("../../later.ts")).copyIntoProject(item, targets),
      },
      !serverKey.value && openedLinks().some(({ id }) => id === item.id) &&
      { label: "Remove from my list", icon: X, run: () => forget(item) },
      owns && { label: "Move to the trash", icon: Trash2, danger: true, run: trash },
    ];
  return entries.map((entry) =>
    entry && { ...entry, run: async () => (await entry.run(), refresh()) }
  );
}

async function forget({ id, name }: Summary): Promise<void> {
  const warning =
    `This browser forgets its link to "${name}". You will need a link to get back in.`;
  if (await askFirst("Remove from my list?", warning, "Remove")) {
    forgetOpened((link) => link.id === id);
  }
}
