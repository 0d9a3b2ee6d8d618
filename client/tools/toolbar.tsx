import type { JSX } from "preact";
import { CommandButton } from "../commands/command-button.tsx";
import type { Editor } from "../editor.ts";
import { firstToolFor, TOOL_GROUPS, toolInHand } from "./tools.ts";

/** The tools for the active kind of layer, then the one that leads to the other kind. */
export function Toolbar({ editor }: { editor: Editor }): JSX.Element {
  const kind = toolInHand(editor).layer;
  const groups = TOOL_GROUPS.filter(([{ layer }]) => layer === kind);
  const other = firstToolFor(kind === "tile" ? "object" : "tile");
  return (
    <div class="tools" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {[...groups, [other]].map((tools) => (
        <div class="tool-group" key={tools[0].id}>
          {tools.map(({ id }) => <CommandButton key={id} editor={editor} id={`tool-${id}`} />)}
        </div>
      ))}
    </div>
  );
}
