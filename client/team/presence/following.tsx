import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { colourOf } from "../../canvas/draw-teammates.ts";
import { Button } from "../../controls/button.tsx";
import type { Editor, Teammate } from "../../editor.ts";
import { teamOf } from "../team-state.ts";
import { activityOf, findTeammate, follow } from "./pointing.ts";

/** Follows a teammate for as long as it is shown. */
export function Following({ editor, client }: { editor: Editor; client: number }): JSX.Element {
  const { following } = teamOf(editor), stop = () => void (following.value = null);
  useLayoutEffect(() => follow(editor, client, stop), [client]);
  // Text, so that their moving cursor draws nothing again.
  const useText = (read: (teammate: Teammate) => string) =>
    useComputed(() => {
      const teammate = findTeammate(editor, following.value ?? client);
      return teammate ? read(teammate) : "";
    }).value;
  const name = useText(({ name }) => name), colour = useText(colourOf);
  const activity = useText((teammate) => activityOf(editor, teammate));
  return (
    <>
      <div class="following-frame" style={{ borderColor: colour }} />
      <div class="stage-bar" role="group" aria-label="Following">
        <strong class="clipped">Following {name}</strong>
        <span class="muted clipped">{activity}</span>
        <Button keys="Escape" onClick={stop}>Stop</Button>
      </div>
    </>
  );
}
