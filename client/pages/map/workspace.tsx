import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Status } from "../../../shared/sync/live-map.ts";
import { MapCanvas } from "../../canvas/map-canvas.tsx";
import type { Editor } from "../../editor.ts";
import { acceptDrops } from "../../files/drop.ts";
import { TeamLayer } from "../../team/team-layer.tsx";
import { ToolOptions } from "../../tools/tool-options.tsx";
import { Toolbar } from "../../tools/toolbar.tsx";
import { BottomBar } from "./bottom-bar.tsx";
import { PalettePanel, SidePanel } from "./side-panels.tsx";
import { TopBar } from "./top-bar.tsx";

/** The map with everything round it. A view link gets it without the tools and the palette. */
export function Workspace(
  { editor, status }: { editor: Editor; status: ReadonlySignal<Status> },
): JSX.Element {
  const { panels } = editor, edits = !editor.map.readOnly, stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    stage.current!.querySelector<HTMLElement>("[role=application]")!.focus({ focusVisible: false });
    return acceptDrops({ editor });
  }, []);
  return (
    <div class="workspace">
      <TopBar editor={editor} status={status} />
      {edits && panels.paletteOpen.value && <PalettePanel editor={editor} />}
      <main>
        {edits && (
          <>
            <div class="options-place">
              <ToolOptions editor={editor} />
            </div>
            <div class="tools-place">
              <Toolbar editor={editor} />
            </div>
          </>
        )}
        <div class="stage" ref={stage}>
          <MapCanvas editor={editor} />
          <TeamLayer editor={editor} />
        </div>
        <BottomBar editor={editor} />
      </main>
      {panels.sideOpen.value && <SidePanel editor={editor} />}
    </div>
  );
}
