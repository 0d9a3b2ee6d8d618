import type { JSX } from "preact";
import { messageOf } from "../../../shared/error.ts";
import { listVersions } from "../../../shared/sync/api.ts";
import { Empty } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { useFresh } from "../../pages/use-fresh.ts";
import { teamOf } from "../team-state.ts";
import { HistoryPanel } from "./history-panel.tsx";

export function HistoryTab({ editor }: { editor: Editor }): JSX.Element {
  const changes = teamOf(editor).historyChanges.value;
  const { value, error } = useFresh(() => listVersions(editor.live!.link), [changes]);
  if (value) return <HistoryPanel editor={editor} versions={value} />;
  return <Empty>{error ? messageOf(error) : <progress aria-label="Opening the history" />}</Empty>;
}
