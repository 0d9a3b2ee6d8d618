import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Editor } from "../../editor.ts";
import { commandWithId } from "../../panels/command-entries.ts";
import { CommandButton } from "../../commands/command-button.tsx";
import { runCommand } from "../../commands/run.ts";
import { Button } from "../../controls/button.tsx";
import { projectLinkOf } from "../places.ts";
import { Levels } from "./levels.tsx";

export function BottomBar({ editor }: { editor: Editor }): JSX.Element {
  const project = projectLinkOf(editor), actualSize = commandWithId("zoom-actual");
  // Signals used as text update their own nodes, so a moving pointer draws no component again.
  const place = useComputed(() => {
    const cell = editor.toolbox.pointedCell.value;
    return cell ? `${cell.x}, ${cell.y}` : "";
  });
  const zoom = useComputed(() => {
    const percent = editor.camera.view.value.zoom * 100;
    return `${percent < 1 ? percent.toPrecision(1) : Math.round(percent)}%`;
  });
  return (
    <div class="bottom-bar">
      {project && <Levels editor={editor} project={project} />}
      <span class="pointed-cell when-roomy">{place}</span>
      <CommandButton editor={editor} id="grid" />
      <CommandButton editor={editor} id="zoom-out" />
      <Button
        kind="quiet"
        class="zoom"
        tip={actualSize.title}
        keys={actualSize.keys?.[0]}
        onClick={() => runCommand(editor, actualSize)}
      >
        {zoom}
      </Button>
      <CommandButton editor={editor} id="zoom-in" />
      <CommandButton editor={editor} id="zoom-fit" />
    </div>
  );
}
