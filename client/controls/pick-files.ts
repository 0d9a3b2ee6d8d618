/** Shows the browser's file chooser. Resolves with no files if the user cancels. */
export function pickFiles(
  options: { accept?: string; multiple?: boolean; webkitdirectory?: boolean } = {},
): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files!]);
    input.click();
  });
}
