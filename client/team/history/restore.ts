// Restoring is an ordinary edit: it writes the difference, and undoes as one step.
import { type Keeps, recordWrites } from "../../../shared/map/apply-snapshot.ts";
import type { ChunkKey } from "../../../shared/map/cells/chunk.ts";
import {
  type Plane,
  PLANE_NAMES,
  planeDifference,
  planeSources,
} from "../../../shared/map/cells/plane.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { cellOfObject, liftClip, scaleBetween } from "../../../shared/map/edits/clip.ts";
import { type LayerPatch, lazyPlane, type Write } from "../../../shared/map/edits/patches.ts";
import { scaleRegion } from "../../../shared/map/edits/place-cells.ts";
import type { Id } from "../../../shared/map/id.ts";
import { lineage } from "../../../shared/map/layer-tree.ts";
import type { MapDocument } from "../../../shared/map/map-document.ts";
import type { Collection } from "../../../shared/map/records/collection.ts";
import { findById, type Ordered, type RecordKind } from "../../../shared/map/records/record.ts";
import type { Layer, MapObject } from "../../../shared/map/records/schemas.ts";
import { planesOf, type Snapshot } from "../../../shared/map/snapshot.ts";

/** The changes to records come first. The patches are worked out a chunk at a time, when written. */
export interface Restoration {
  records(): Write[];
  patches: LayerPatch[];
}

export interface Area {
  region: Region;
  /** The layer in whose cells the region is. */
  layer: Layer;
  allLayers: boolean;
}

function patchesFor(map: MapDocument, version: Snapshot, layer: Id, within?: Region): LayerPatch[] {
  return PLANE_NAMES.map((plane) => {
    const now = map.planes(layer)[plane], wanted = planesOf(version, layer)[plane];
    const keys = [...now.keys(), ...wanted.keys()].filter((key) => within?.chunks.has(key) ?? true);
    const part = (whole: Plane, key: ChunkKey): Plane => ({
      keys: () => [key],
      get: () => whole.get(key),
    });
    const patch = lazyPlane(new Set(keys), (key) => {
      const difference = planeDifference(part(now, key), part(wanted, key));
      if (!within) return difference.get(key);
      const members = new Region();
      members.chunks.set(key, within.chunks.get(key)!);
      return members.clip(difference).get(key);
    });
    return { layer, plane, patch };
  });
}

export function wholeRestoration(map: MapDocument, version: Snapshot, keeps: Keeps): Restoration {
  return {
    records: () => recordWrites(map, version, keeps),
    patches: [...version.cells.keys()].flatMap((layer) => patchesFor(map, version, layer)),
  };
}

/** What some layers' cells and some objects rely on, what others rely on first. */
function needsOf(
  version: Snapshot,
  layers: Layer[],
  sources: Set<Id>,
  objects: MapObject[],
): [RecordKind, readonly Ordered[]][] {
  const names = new Set(objects.map(({ type }) => type));
  const types = version.objectTypes.filter(({ name }) => names.has(name));
  const terrains = version.terrains.filter(({ id }) => sources.has(id));
  const sheets = new Set(sources);
  for (const { tileset } of [...terrains, ...objects, ...types]) sheets.add(tileset);
  for (const { id, expandedFrom } of version.tilesets) if (sheets.has(id)) sheets.add(expandedFrom);
  return [
    ["tilesets", version.tilesets.filter(({ id }) => sheets.has(id))],
    ["terrains", terrains],
    ["objectTypes", types],
    ["layers", layers.flatMap((layer) => lineage(version.layers, layer).reverse())],
  ];
}

/** Makes an area as it was. Whatever it needs and was deleted since comes back; other art stays. */
export function areaRestoration(
  map: MapDocument,
  version: Snapshot,
  { region, layer: reference, allLayers }: Area,
  keeps: Keeps,
): Restoration {
  const { view, records } = map, isMeant = (id: Id) => allLayers || id === reference.id;
  const then = liftClip(version, reference, region, version.layers.filter(({ id }) => isMeant(id)));
  const here = view.objects.filter((object) => {
    const { x, y } = cellOfObject(view, reference, object);
    return isMeant(object.layer) && region.has(x, y);
  });
  // One that has been moved into the area goes back to where it was.
  const objects = [
    ...then.objects,
    ...here.flatMap(({ id }) => findById(version.objects, id) ?? []),
  ];
  const used = [
    ...then.layers.map(({ layer }) => layer),
    ...new Set(objects.map(({ layer }) => findById(version.layers, layer)!)),
  ];
  const sources = new Set(then.layers.flatMap(({ planes }) => [...planeSources(planes.tiles)]));
  const layers = new Map([...used, ...records.layers.all].map((layer) => [layer.id, layer]));
  const isReplaced = (kind: RecordKind, record: Ordered) =>
    kind === "objectTypes" &&
    view.objectTypes.some(({ name }) => name === findById(version.objectTypes, record.id)!.name);
  return {
    records(): Write[] {
      for (const [kind, needed] of needsOf(version, used, sources, objects)) {
        const collection = records[kind] as unknown as Collection<Ordered, Ordered>;
        for (const record of needed) {
          if (collection.get(record.id) || keeps(kind, record.id)) continue;
          if (!isReplaced(kind, record)) collection.add(record);
        }
      }
      const gone = here.filter(({ id }) => !findById(version.objects, id));
      return [
        ...gone.map(({ id }) => () => records.objects.remove(id)),
        ...objects.map((object) => () => records.objects.add(object)),
        () => map.forgetObjectNumbers(),
      ];
    },
    patches: [...layers.values()].filter(({ id, kind }) => kind === "tile" && isMeant(id))
      .flatMap((layer) =>
        patchesFor(
          map,
          version,
          layer.id,
          scaleRegion(region, scaleBetween(view, reference, layer)),
        )
      ),
  };
}
