import type { JSX } from "preact";
import { findById } from "../../../shared/map/records/record.ts";
import { Empty } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { fromLater } from "../../from-later.tsx";
import { selectedObjects } from "../../tools/objects/selected.ts";
import { LayerInspector } from "./layer-inspector.tsx";

const ObjectInspector = fromLater("ObjectInspector");
const ObjectTypeInspector = fromLater("ObjectTypeInspector");
const TerrainInspector = fromLater("TerrainInspector");
const TileInspector = fromLater("TileInspector");
const TilesetInspector = fromLater("TilesetInspector");

/** The selected objects, or else whatever I last chose in a panel. */
export function Inspector({ editor }: { editor: Editor }): JSX.Element {
  const view = editor.view.value, subject = editor.panels.subject.value;
  const objects = selectedObjects(editor);
  if (objects.length > 0) return <ObjectInspector key={objects[0].id} {...{ editor, objects }} />;

  const id = "id" in subject ? subject.id : 0, tileset = findById(view.tilesets, id);
  const terrain = findById(view.terrains, id), type = findById(view.objectTypes, id);
  if (subject.kind === "terrain" && terrain) {
    return <TerrainInspector key={id} {...{ editor, terrain }} />;
  }
  if (subject.kind === "objectType" && type) {
    return <ObjectTypeInspector key={id} {...{ editor, type }} />;
  }
  if (subject.kind === "tileset" && tileset) {
    return <TilesetInspector key={id} {...{ editor, tileset }} />;
  }
  if (subject.kind === "tiles" && tileset) {
    const ids = subject.tiles;
    return <TileInspector key={`${id} ${ids[0]}`} {...{ editor, tileset, ids }} />;
  }
  const layer = editor.activeLayer.value;
  return layer
    ? <LayerInspector key={layer.id} {...{ editor, layer }} />
    : <Empty>Choose a layer, terrain, tile or object to see its settings.</Empty>;
}
