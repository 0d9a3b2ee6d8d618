import type { JSX } from "preact";
import { messageOf } from "../../../shared/error.ts";
import { listVersions } from "../../../shared/sync/api.ts";
import { Empty } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { useFresh } from "../../pages/use-fresh.ts";
import { teamOf } from "../team-state.ts";

/** Fetches the versions and, as opening a map does not need it, the code that shows them. */
export function HistoryTab({ editor }: { editor: Editor }): JSX.Element {
  const { value, error } = useFresh(async () => {
    const versions = await listVersions(editor.live!.link);
    // Only once the server has answered, as a browser does not try a failed import again.
    return { versions, HistoryPanel: (await import("../../later.ts")).HistoryPanel };
  }, [teamOf(editor).historyChanges.value]);
  if (value) return <value.HistoryPanel editor={editor} versions={value.versions} />;
  return <Empty>{error ? messageOf(error) : <progress aria-label="Opening the history" />}</Empty>;
}
