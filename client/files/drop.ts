import { attempt } from "../controls/toast.tsx";
import { importFiles, type ImportTarget, type PickedFiles } from "./actions.ts";

/** Imports what is dropped anywhere on the window. Returns the function that stops it. */
export function acceptDrops(target: ImportTarget): () => void {
  const stop = new AbortController(), { signal } = stop, overlay = document.createElement("div");
  overlay.className = "drop-overlay";
  overlay.append(
    target.editor ? "Drop a sheet, a map, a folder or a zip" : "Drop maps, a folder or a zip",
  );
  // A dialog, or a panel with a drop zone of its own, comes first.
  const isOurs = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return false;
    // Otherwise the browser leaves the page to show the file.
    event.preventDefault();
    return !document.querySelector("dialog[open]");
  };
  addEventListener("dragover", (event) => {
    if (!isOurs(event)) overlay.remove();
    else if (!overlay.isConnected) document.body.append(overlay);
  }, { signal });
  addEventListener("dragleave", (event) => event.relatedTarget || overlay.remove(), { signal });
  addEventListener("drop", (event) => {
    overlay.remove();
    if (!isOurs(event)) return;
    const files = droppedFiles(event.dataTransfer!);
    attempt(async () => importFiles({ ...target, asksWhere: !!target.editor }, await files));
  }, { signal });
  return () => {
    stop.abort();
    overlay.remove();
  };
}

/** Call it during the event: the items are gone afterwards. */
async function droppedFiles({ items }: DataTransfer): Promise<PickedFiles> {
  const files: PickedFiles = new Map();
  await Promise.all([...items].map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    if (entry?.isDirectory) return addFolder(files, entry as FileSystemDirectoryEntry);
    if (file) files.set(file.name, file);
  }));
  return files;
}

async function addFolder(files: PickedFiles, folder: FileSystemDirectoryEntry): Promise<void> {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((ok, fail) =>
      reader.readEntries(ok, fail)
    );
    if (entries.length === 0) return;
    await Promise.all(
      entries.filter(({ name }) => !name.startsWith(".")).map(async (entry) => {
        if (entry.isDirectory) return addFolder(files, entry as FileSystemDirectoryEntry);
        const file = new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail));
        files.set(entry.fullPath.slice(1), await file);
      }),
    );
  }
}
