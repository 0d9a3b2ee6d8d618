import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Id } from "../../../shared/map/id.ts";
import { lineage } from "../../../shared/map/layer-tree.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import { CommandButton } from "../../commands/command-button.tsx";
import { runCommand } from "../../commands/run.ts";
import { MenuButton, openMenu } from "../../controls/menu.tsx";
import { Empty, Section } from "../../controls/section.tsx";
import { attempt } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { commandEntries } from "../command-entries.ts";
import { toggle } from "../panel-state.ts";
import { usePart } from "../use-part.ts";
import {
  ACTIVE_LAYER_COMMANDS,
  ADD_LAYER_COMMANDS,
  chooseLayer,
  DELETE_LAYER,
} from "./layer-commands.ts";
import { isWithin, placeLayer, type Placing } from "./layer-edits.ts";
import { LayerRow } from "./layer-row.tsx";

/** Top first, each group above what it holds. */
function listed(layers: readonly Layer[], closed: ReadonlySet<Id>): Layer[] {
  const children = Map.groupBy(layers.toReversed(), ({ parent }) => parent);
  const inside = (parent: Id): Layer[] =>
    closed.has(parent)
      ? []
      : (children.get(parent) ?? []).flatMap((layer) => [layer, ...inside(layer.id)]);
  return inside(0);
}

function placingAt(event: DragEvent, layer: Layer): Placing {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const down = (event.clientY - top) / height;
  if (layer.kind === "group" && down > 0.25 && down < 0.75) return "inside";
  return down < 0.5 ? "above" : "below";
}

export function LayersPanel({ editor }: { editor: Editor }): JSX.Element {
  const { map, panels } = editor, layers = usePart(editor, "layers");
  const closed = panels.closedGroups.value, rows = listed(layers, closed);
  const active = editor.activeLayer.value;
  const tabStop = active && rows.includes(active) ? active : rows[0];
  const [renaming, setRenaming] = useState<Id>(0);
  const [drop, setDrop] = useState<{ on: Id; placing: Placing } | null>(null);
  const dragged = useRef<Id>(0), tree = useRef<HTMLDivElement>(null);
  // Moving a row in the page drops its focus, so this is read before the rows move.
  const hadFocus = tree.current?.contains(document.activeElement);

  useEffect(() => {
    const row = tree.current?.querySelector<HTMLElement>("[aria-selected=true]");
    row?.scrollIntoView({ block: "nearest" });
    if (hadFocus && !renaming) row?.focus();
  }, [active?.id, active && rows.indexOf(active), renaming]);

  const menu = () => [
    !map.readOnly &&
    { label: "Rename", run: () => setRenaming(editor.activeLayer.value?.id ?? 0) },
    ...commandEntries(editor, ACTIVE_LAYER_COMMANDS),
  ];

  function onKeyDown(event: KeyboardEvent, layer: Layer): void {
    if (event.target !== event.currentTarget) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const choose = (next?: Layer) => next && chooseLayer(editor, next.id);
    const setClosed = (wanted: boolean) =>
      layer.kind === "group" && closed.has(layer.id) !== wanted &&
      toggle(panels.closedGroups, layer.id);
    const action = {
      ArrowUp: () => choose(rows[rows.indexOf(layer) - 1]),
      ArrowDown: () => choose(rows[rows.indexOf(layer) + 1]),
      ArrowLeft: () => setClosed(true),
      ArrowRight: () => setClosed(false),
      Enter: () => map.readOnly || setRenaming(layer.id),
      Delete: () => runCommand(editor, DELETE_LAYER),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <Section
      title="Layers"
      class="layers"
      actions={
        <>
          <CommandButton editor={editor} id="dim-others" />
          {!map.readOnly && (
            <>
              <MenuButton label="Layer actions" entries={menu} />
              <MenuButton
                icon={Plus}
                label="Add a layer"
                entries={() => commandEntries(editor, ADD_LAYER_COMMANDS)}
              />
            </>
          )}
        </>
      }
    >
      {rows.length === 0 && <Empty>This map has no layers. Add one with + to paint on.</Empty>}
      <div role="tree" aria-label="Layers" ref={tree} hidden={rows.length === 0}>
        {rows.map((layer) => (
          <div
            key={layer.id}
            role="treeitem"
            class="list-row"
            aria-label={layer.name || "Unnamed layer"}
            aria-level={lineage(layers, layer).length}
            aria-selected={layer === active}
            aria-expanded={layer.kind === "group" ? !closed.has(layer.id) : undefined}
            data-drop={drop?.on === layer.id ? drop.placing : undefined}
            style={{ "--depth": lineage(layers, layer).length - 1 }}
            tabIndex={layer === tabStop ? 0 : -1}
            draggable={!map.readOnly && renaming !== layer.id}
            onClick={(event) =>
              (event.target as Element).closest("button, input") ?? chooseLayer(editor, layer.id)}
            onKeyDown={(event) => onKeyDown(event, layer)}
            onContextMenu={(event) => {
              event.preventDefault();
              chooseLayer(editor, layer.id);
              openMenu(event, menu());
            }}
            onDragStart={(event) => {
              event.dataTransfer!.setData("application/x-grout-layer", "");
              dragged.current = layer.id;
              chooseLayer(editor, layer.id);
            }}
            onDragOver={(event) => {
              if (!dragged.current || isWithin(layers, layer, dragged.current)) return;
              event.preventDefault();
              setDrop({ on: layer.id, placing: placingAt(event, layer) });
            }}
            onDragLeave={() => setDrop(null)}
            onDrop={(event) => {
              if (!dragged.current) return;
              event.preventDefault();
              attempt(() => placeLayer(map, dragged.current, placingAt(event, layer), layer));
            }}
            onDragEnd={() => {
              dragged.current = 0;
              setDrop(null);
            }}
          >
            <LayerRow
              editor={editor}
              layer={layer}
              renaming={renaming === layer.id}
              setRenaming={(on) => setRenaming(on ? layer.id : 0)}
            />
          </div>
        ))}
      </div>
    </Section>
  );
}
