import { GroutError } from "../../shared/error.ts";

/** Works on plain http, where there is no `navigator.clipboard`. Call it from a click or a key. */
export function copyText(text: string): void {
  const put = (event: ClipboardEvent) => {
    event.clipboardData!.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", put, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", put, true);
  if (!copied) throw new GroutError("The browser did not allow copying.");
}
