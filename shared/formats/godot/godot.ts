// A Godot 4.3 scene: a node for each layer and object, with the TileSet inside it.
import type { Layer } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import type { Format } from "../format.ts";
import { withMarkerLayers } from "../marker-layers.ts";
import { originOf } from "../origin.ts";
import { Output } from "../output.ts";
import { kept } from "../tiled/document.ts";
import { readColour } from "../tiled/properties.ts";
import { addObject } from "./objects.ts";
import { type Lines, Scene } from "./scene.ts";
import { TileLayers } from "./tile-layers.ts";
import { colour, float, vector } from "./values.ts";

const NEAREST = "1";

export default {
  async write(whole, path, existing) {
    const { marked, notes } = await withMarkerLayers(whole);
    const output = new Output(marked, path, existing), map = marked.snapshot;
    for (const note of notes) output.note(note);
    const scene = new Scene(output), tiles = await TileLayers.of(scene);
    const objects = Map.groupBy(map.objects, ({ layer }) => layer);
    const { properties, background } = map.settings;
    scene.node(scene.root, "Node2D", {
      texture_filter: NEAREST,
      ...scene.metadata(scene.root, properties, { background: background && colour(background) }),
    });
    for (const layer of map.layers) {
      const node = scene.placeOf(layer), lines = layerLines(scene, layer);
      if (layer.kind === "tile") tiles.add(layer, lines);
      else if (layer.kind === "image") await addImageLayer(scene, layer, lines);
      else scene.node(node, "Node2D", { ...lines(), y_sort_enabled: layer.ySorted && "true" });
      for (const object of objects.get(layer.id) ?? []) await addObject(scene, object);
    }
    tiles.finish();
    if (map.brushes.length > 0) output.note("Saved brushes are left out.");
    return output.result(scene.finish());
  },
} satisfies Format;

/** What every layer's node says, once moved by `shift`. */
function layerLines(scene: Scene, layer: Layer): (shift?: Point) => Lines {
  const { tintcolor, parallaxx = 1, parallaxy = 1, repeatx, repeaty } = kept(layer);
  if (parallaxx !== 1 || parallaxy !== 1 || repeatx || repeaty) {
    scene.output.note(`The parallax and repeating of "${layer.name}" are left out.`);
  }
  const tint = readColour(tintcolor) ?? (float(layer.opacity) === "1" ? null : "#ffffff");
  return ({ x, y } = { x: 0, y: 0 }) => {
    const position = { x: layer.offsetX + x, y: layer.offsetY + y };
    return {
      visible: !layer.visible && "false",
      modulate: tint && colour(tint, layer.opacity),
      position: (position.x !== 0 || position.y !== 0) && vector(position),
      ...scene.metadata(scene.placeOf(layer), layer.properties),
    };
  };
}

async function addImageLayer(
  scene: Scene,
  layer: Layer,
  lines: (shift: Point) => Lines,
): Promise<void> {
  const { x, y } = originOf(scene.map).picture;
  scene.node(scene.placeOf(layer), "Sprite2D", {
    texture: layer.image && await scene.texture(layer.image, layer.name),
    centered: "false",
    ...lines({ x: -x, y: -y }),
  });
}
