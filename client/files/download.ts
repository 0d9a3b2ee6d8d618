/** Long enough for the browser to have started on the file. */
const DOWNLOAD_MS = 60_000;

/** Has the browser save a file. */
export function download(name: string, content: Blob | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
