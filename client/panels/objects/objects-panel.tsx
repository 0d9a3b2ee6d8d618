import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { inherited } from "../../../shared/map/layer-tree.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { MapObject, ObjectType } from "../../../shared/map/records/schemas.ts";
import { contains } from "../../../shared/map/rect.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { TileIcon } from "../../canvas/icons.tsx";
import { IconButton } from "../../controls/button.tsx";
import { askName } from "../../controls/dialog.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { artMenu } from "../palette/art-actions.ts";
import { Swatch, SWATCH_SIZE } from "../palette/swatch.tsx";
import { unusedName } from "../unused-name.ts";
import { usePart } from "../use-part.ts";
import { ObjectList } from "./object-list.tsx";
import { SHAPES } from "./shapes.ts";

export function ObjectsPanel({ editor }: { editor: Editor }): JSX.Element {
  const { map, toolbox } = editor, types = usePart(editor, "objectTypes");
  const brush = toolbox.brush.value, selected = toolbox.selectedObjects.value;

  async function addType(): Promise<void> {
    const name = await askName("New object type", unusedName("Chest", types), "Add");
    if (!name) return;
    const { tileWidth, tileHeight: height, orientation } = map.settings;
    const width = orientation === "isometric" ? height : tileWidth;
    const type = { name: unusedName(name, map.view.objectTypes), width, height };
    toolbox.brush.value = { kind: "object", type: map.records.objectTypes.add(type).id };
    editor.panels.showSide("inspect");
  }

  function select(object: MapObject, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const others = selected.filter((id) => id !== object.id),
      adding = shiftKey || ctrlKey || metaKey;
    editor.chosenLayer.value = object.layer;
    toolbox.tool.value = "select-objects";
    if (!adding) toolbox.selectedObjects.value = [object.id];
    else {toolbox.selectedObjects.value = others.length < selected.length
        ? others
        : [...others, object.id];}
    bringIntoView(editor, object);
  }

  return (
    <>
      <Section
        title="Types"
        folds
        actions={<IconButton icon={Plus} label="Add an object type" onClick={addType} />}
      >
        {types.length === 0 && (
          <p class="muted">Define a type once with +, such as “Chest”, then place it from here.</p>
        )}
        <div class="swatches">
          {types.map((type) => (
            <Swatch
              key={type.id}
              name={type.name}
              chosen={brush?.kind === "object" && brush.type === type.id}
              onChoose={() => toolbox.brush.value = { kind: "object", type: type.id }}
              menu={() => artMenu(editor, "objectTypes", type)}
            >
              <TypeIcon editor={editor} type={type} />
            </Swatch>
          ))}
        </div>
      </Section>
      <Section title="In this map" class="objects">
        <ObjectList editor={editor} selected={selected} onChoose={select} />
      </Section>
    </>
  );
}

function TypeIcon({ editor, type }: { editor: Editor; type: ObjectType }): JSX.Element {
  const tileset = findById(usePart(editor, "tilesets"), type.tileset),
    Icon = SHAPES[type.shape].icon;
  return tileset
    ? <TileIcon editor={editor} tileset={tileset} data={type.data} size={SWATCH_SIZE} />
    : <Icon style={{ color: type.colour }} />;
}

function bringIntoView({ map: { view }, camera }: Editor, object: MapObject): void {
  const { offsetX, offsetY } = inherited(view.layers, findById(view.layers, object.layer)!);
  const { x, y } = projectionOf(view).fromObjectPixels(object.x, object.y);
  const place = { x: x + offsetX, y: y + offsetY };
  if (!contains(camera.box, place.x, place.y)) camera.centreOn(place);
}
