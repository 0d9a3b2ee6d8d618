import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";
import { Minimap } from "../../canvas/minimap.tsx";
import { Splitter } from "../../controls/splitter.tsx";
import { type Tab, Tabs } from "../../controls/tabs.tsx";
import type { Editor } from "../../editor.ts";
import { fromLater } from "../../from-later.tsx";
import { Inspector } from "../../panels/inspector/inspector.tsx";
import { LayersPanel } from "../../panels/layers/layers-panel.tsx";
import { PaintPanel } from "../../panels/palette/paint-panel.tsx";
import { remembered } from "../../preferences.ts";

const ObjectsPanel = fromLater("ObjectsPanel");
const TileDataPanel = fromLater("TileDataPanel");
const MapPanel = fromLater("MapPanel");
const CommentsPanel = fromLater("CommentsPanel");
const HistoryTab = fromLater("HistoryTab");

interface PanelTab extends Tab {
  Panel(props: { editor: Editor }): JSX.Element;
  /** Without it, everyone has the tab. */
  only?: "editors" | "viewers";
}

const PALETTE_TABS: PanelTab[] = [
  { id: "paint", title: "Paint", Panel: PaintPanel, only: "editors" },
  { id: "objects", title: "Objects", Panel: ObjectsPanel, only: "editors" },
  { id: "data", title: "Tile data", Panel: TileDataPanel, only: "editors" },
];

const SIDE_TABS: PanelTab[] = [
  { id: "inspect", title: "Inspect", Panel: Inspector, only: "editors" },
  { id: "map", title: "Map", Panel: MapPanel, only: "editors" },
  { id: "layers", title: "Layers", Panel: LayersPanel, only: "viewers" },
  { id: "comments", title: "Comments", Panel: CommentsPanel },
  { id: "history", title: "History", Panel: HistoryTab },
];

const paletteWidth = remembered("palette-width", v.number(), 264);
const layersHeight = remembered("layers-height", v.number(), 164);
const sideWidth = remembered("side-width", v.number(), 272);

/** The panels are filled a frame after the map, as showing everything at once is one long task. */
function useIsDue(): boolean {
  const [isDue, setDue] = useState(false);
  useEffect(() => setDue(true), []);
  return isDue;
}

export function PalettePanel({ editor }: { editor: Editor }): JSX.Element {
  const isDue = useIsDue();
  return (
    <aside
      class="panel left"
      aria-label="Layers and palette"
      style={{ width: `${paletteWidth.value}px` }}
    >
      <div class="layers-place" style={{ height: `${layersHeight.value}px` }}>
        <LiveOnly editor={editor}>
          {isDue && <LayersPanel editor={editor} />}
        </LiveOnly>
        <Splitter
          label="Height of the layers"
          edge="bottom"
          size={layersHeight}
          min={72}
          max={640}
        />
      </div>
      <PanelTabs
        editor={editor}
        label="Palette"
        tabs={PALETTE_TABS}
        open={editor.panels.paletteTab}
      />
      <Splitter label="Width of the palette" edge="right" size={paletteWidth} min={220} max={720} />
    </aside>
  );
}

export function SidePanel({ editor }: { editor: Editor }): JSX.Element {
  const isDue = useIsDue();
  return (
    <aside class="panel right" aria-label="Side panel" style={{ width: `${sideWidth.value}px` }}>
      <div class="minimap-place">
        {isDue && <Minimap editor={editor} />}
      </div>
      <PanelTabs editor={editor} label="Side panel" tabs={SIDE_TABS} open={editor.panels.sideTab} />
      <Splitter label="Width of the side panel" edge="left" size={sideWidth} min={220} max={560} />
    </aside>
  );
}

function PanelTabs(
  { editor, label, tabs, open }: {
    editor: Editor;
    label: string;
    tabs: PanelTab[];
    open: Signal<string>;
  },
): JSX.Element {
  const isDue = useIsDue();
  const mine = tabs.filter(({ only }) => only !== (editor.map.readOnly ? "editors" : "viewers"));
  const { id, Panel, only } = mine.find(({ id }) => id === open.value) ?? mine[0];
  return (
    <Tabs label={label} tabs={mine} open={id} onOpen={(id) => open.value = id}>
      {isDue && (only === "editors"
        ? (
          <LiveOnly editor={editor}>
            <Panel editor={editor} />
          </LiveOnly>
        )
        : <Panel editor={editor} />)}
    </Tabs>
  );
}

/** What edits the live map rests while an earlier version is shown in its place. */
function LiveOnly(
  { editor, children }: { editor: Editor; children: ComponentChildren },
): JSX.Element {
  return <div class="live-only" inert={editor.display.substitute.value !== null}>{children}</div>;
}
