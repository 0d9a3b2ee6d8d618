import memoizeOne from "memoize-one";
import type * as v from "valibot";
import type * as Y from "yjs";
import { Emitter } from "../emitter.ts";
import { GroutError } from "../error.ts";
import { type Chunk, type ChunkKey, isChunkKey } from "./cells/chunk.ts";
import { type Plane, type PlaneName, type Planes, sortedKeys } from "./cells/plane.ts";
import { CellWriter } from "./grid/cell-writer.ts";
import { type CellChange, Grid } from "./grid/grid.ts";
import type { Id } from "./id.ts";
import { inDrawingOrder } from "./layer-tree.ts";
import { highestObjectNumber, withUniqueNumbers } from "./object-numbers.ts";
import { Collection } from "./records/collection.ts";
import {
  checked,
  findById,
  type InputOf,
  type Ordered,
  RECORD_SCHEMAS,
  type RecordKind,
  type RecordOf,
} from "./records/record.ts";
import { type RecordSchema, RecordStore } from "./records/record-store.ts";
import * as schemas from "./records/schemas.ts";
import type { Snapshot } from "./snapshot.ts";
import { type Step, UndoHistory } from "./undo-history.ts";
import { isInUse } from "./usage.ts";

export type Records = { readonly [Kind in RecordKind]: Collection<RecordOf<Kind>, InputOf<Kind>> };
export type SettingsInput = v.InferInput<typeof schemas.settings>;

type LayerTree = Pick<Snapshot, "layers" | "cells">;

const SETTINGS_ID = 1;

/** A map in a Y.Doc: its records and cells, and one person's edits to them. */
export class MapDocument {
  readonly doc: Y.Doc;
  readonly grid: Grid;
  readonly records: Records;
  /** Not part of a snapshot, and not undone. */
  readonly comments: Collection<schemas.Comment, v.InferInput<typeof schemas.comment>>;
  readonly history: UndoHistory;
  /** Fires after each transaction that changed cells, local or not. */
  readonly cellChanges: Emitter<CellChange[]>;
  /** Fires after each that changed anything else. What did not change keeps its identity in `view`. */
  readonly recordChanges: Emitter = new Emitter();
  readOnly = false;

  readonly #writer: CellWriter;
  readonly #stores: RecordStore<object>[] = [];
  readonly #settings: RecordStore<schemas.Settings>;
  readonly #planes = new Map<Id, Planes>();
  #lastObjectNumber: number | undefined;

  constructor(doc: Y.Doc) {
    this.doc = doc;
    this.grid = new Grid(doc);
    this.cellChanges = this.grid.changes;
    this.#writer = new CellWriter(this.grid);
    this.history = new UndoHistory(doc, this.#writer);
    this.#settings = this.#store("settings", schemas.settings);

    const collection = <Kind extends RecordKind>(kind: Kind, noun: string) =>
      new Collection<RecordOf<Kind> & Ordered, InputOf<Kind>>(
        this.#store(kind, RECORD_SCHEMAS[kind]),
        {
          noun,
          schema: RECORD_SCHEMAS[kind],
          edit: (change) => this.edit(change),
          // Nothing relies on an object, and a view for each of thousands would take seconds.
          isInUse: (id) => kind !== "objects" && isInUse(this.view, kind, id),
        },
      );
    this.records = {
      layers: collection("layers", "layer"),
      tilesets: collection("tilesets", "tileset"),
      terrains: collection("terrains", "terrain"),
      objects: collection("objects", "object"),
      objectTypes: collection("objectTypes", "object type"),
      brushes: collection("brushes", "brush"),
    };
    this.comments = new Collection(this.#store("comments", schemas.comment), {
      noun: "comment",
      schema: schemas.comment,
      edit: (change) => this.history.without(() => this.edit(change)),
      isInUse: () => false,
    });

    let announced = this.#version();
    doc.on("afterTransaction", ({ local }) => {
      if (announced === this.#version()) return;
      announced = this.#version();
      if (!local) this.#lastObjectNumber = undefined;
      this.recordChanges.emit();
    });
  }

  get settings(): schemas.Settings {
    return this.#settings.read(SETTINGS_ID);
  }

  updateSettings(changes: SettingsInput): void {
    const settings = structuredClone(
      checked(schemas.settings, { ...this.settings, ...changes }, "the map"),
    );
    this.edit(() => {
      if (this.#settings.has(SETTINGS_ID)) this.#settings.change(SETTINGS_ID, settings);
      else this.history.without(() => this.#settings.create(SETTINGS_ID, settings, () => true));
    });
  }

  /** The map as it is now, at no cost. Unlike a snapshot's, its cells follow later edits. */
  get view(): Snapshot {
    const rest = this.viewOfCells;
    return this.#view(rest, this.#objects(this.records.objects.all, rest.layers));
  }

  /** `view` without its objects, so that work on cells never waits for those to be listed. */
  get viewOfCells(): Snapshot {
    const { layers, tilesets, terrains, objectTypes, brushes } = this.records;
    const tree = this.#layerTree(layers.all);
    return this.#viewOfCells(
      this.settings,
      tree,
      tilesets.all,
      terrains.all,
      objectTypes.all,
      brushes.all,
    );
  }

  readonly #layerTree = memoizeOne((all: Snapshot["layers"]): LayerTree => {
    const layers = inDrawingOrder(all, (id) => this.records.layers.isDeleted(id));
    const tileLayers = layers.filter(({ kind }) => kind === "tile");
    return { layers, cells: new Map(tileLayers.map(({ id }) => [id, this.planes(id)])) };
  });

  readonly #objects = memoizeOne((all: Snapshot["objects"], layers: Snapshot["layers"]) =>
    withUniqueNumbers(
      all.filter(({ layer }) => findById(layers, layer)?.kind === "object"),
      this.records.objects.withDeleted(),
    )
  );

  readonly #viewOfCells = memoizeOne((
    settings: schemas.Settings,
    tree: LayerTree,
    tilesets: Snapshot["tilesets"],
    terrains: Snapshot["terrains"],
    objectTypes: Snapshot["objectTypes"],
    brushes: Snapshot["brushes"],
  ): Snapshot => ({ settings, ...tree, objects: [], tilesets, terrains, objectTypes, brushes }));

  readonly #view = memoizeOne((rest: Snapshot, objects: Snapshot["objects"]): Snapshot => ({
    ...rest,
    objects,
  }));

  /** The map's value now. Later edits leave it alone, and it can be posted to a worker. */
  snapshot(): Snapshot {
    const { view } = this;
    const cells = [...view.cells].map(([layer, { tiles, bits }]): [Id, Planes] => [
      layer,
      { tiles: frozen(tiles), bits: frozen(bits) },
    ]);
    return { ...view, cells: new Map(cells) };
  }

  /** A layer's live cells, even while it is deleted. */
  planes(layer: Id): Planes {
    if (!this.#planes.has(layer)) this.#planes.set(layer, this.grid.planes(layer));
    return this.#planes.get(layer)!;
  }

  /** Runs any number of edits as one transaction and one undo step. If it throws, none stays. */
  edit<Result>(change: () => Result): Result {
    this.assertEditable();
    return this.doc.transact(() => {
      const step = this.history.begin();
      try {
        return change();
      } catch (error) {
        step.cancel();
        throw error;
      } finally {
        step.commit();
      }
    });
  }

  /** Writes a patch as it is, whatever the map's bounds. */
  writeCells(layer: Id, plane: PlaneName, patch: Plane, restamps = false): void {
    this.edit(() => {
      for (const key of [...patch.keys()]) {
        const chunk = isChunkKey(key) && patch.get(key);
        const edit = chunk && this.#writer.paint({ layer, plane, key }, chunk, restamps);
        if (edit) this.history.record(edit);
      }
    });
  }

  /** Edits made until the step ends are sent live and undo as one. */
  beginStep(): Step {
    this.assertEditable();
    return this.history.begin();
  }

  undo(): void {
    this.assertEditable();
    this.history.undo();
  }

  redo(): void {
    this.assertEditable();
    this.history.redo();
  }

  /** A number that no object of this map has had. */
  takeObjectNumber(): number {
    this.#lastObjectNumber ??= highestObjectNumber(this.records.objects.withDeleted());
    return ++this.#lastObjectNumber;
  }

  /** Call after adding objects that bring their own numbers. */
  forgetObjectNumbers(): void {
    this.#lastObjectNumber = undefined;
  }

  assertEditable(): void {
    if (this.readOnly) throw new GroutError("This link can view the map, but not edit it.");
  }

  #store<Value extends object>(name: string, schema: RecordSchema): RecordStore<Value> {
    const store = new RecordStore<Value>(
      this.doc.getMap(name),
      schema,
      (edit) => this.history.record(edit),
    );
    this.#stores.push(store);
    return store;
  }

  #version(): number {
    return this.#stores.reduce((sum, { version }) => sum + version, 0);
  }
}

function frozen(plane: Plane): Map<ChunkKey, Chunk> {
  const chunks = new Map<ChunkKey, Chunk>();
  for (const key of sortedKeys(plane)) {
    const chunk = plane.get(key);
    if (chunk) chunks.set(key, chunk);
  }
  return chunks;
}
