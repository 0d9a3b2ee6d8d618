// Works an editor's tools as a user does, with no browser. Places are cells of the active layer.
import { expect, onTestFinished } from "vitest";
import * as Y from "yjs";
import { canRun } from "../../client/commands/run.ts";
import { COMMANDS } from "../../client/commands/table.ts";
import { Editor } from "../../client/editor.ts";
import { singleCellBrush } from "../../client/tools/brush.ts";
import { startTools } from "../../client/tools/choices.ts";
import { movePointer, pressPointer, releasePointer } from "../../client/tools/gestures.ts";
import { copySelection } from "../../client/tools/selection/copy.ts";
import { paste } from "../../client/tools/selection/paste.ts";
import { activeSurface } from "../../client/tools/surface.ts";
import type { Pointer } from "../../client/tools/tool.ts";
import { INDEX_BITS, terrainCell, tileCell } from "../../shared/map/cells/cell.ts";
import { cellAt, overlay, type Plane } from "../../shared/map/cells/plane.ts";
import { parcelToText } from "../../shared/map/edits/parcel-text.ts";
import { parcelFromText } from "../../shared/map/edits/read-parcel.ts";
import type { SettingsInput } from "../../shared/map/map-document.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { cellsOf, picture, plainMap } from "./text-map.ts";

type Keys = Omit<Pointer, "x" | "y">;
/** Whole numbers are a cell's centre. `corner` names a place exactly. */
type Place = [x: number, y: number] | { x: number; y: number };

export const ORIENTATIONS = ["orthogonal", "isometric"] as const;

export class Driver {
  readonly editor: Editor;
  readonly toolbox;
  readonly refusals: string[] = [];
  readonly stop: () => void;

  constructor(readonly map: TileMap) {
    this.editor = new Editor(map);
    this.toolbox = this.editor.toolbox;
    this.editor.camera.size.value = { width: 4000, height: 4000 };
    this.editor.camera.moveTo({ x: 0, y: 0, zoom: 4 });
    this.stop = startTools(this.editor);
    this.toolbox.refusals.on((message) => this.refusals.push(message));
  }

  /** The picture pixel of a place in fractional cells. */
  corner(x: number, y: number) {
    return activeSurface(this.editor).fromCells(x, y);
  }

  #pointer(place: Place, keys: Keys): Pointer {
    if (!Array.isArray(place)) return { x: place.x, y: place.y, ...keys };
    return { ...activeSurface(this.editor).centreOf({ x: place[0], y: place[1] }), ...keys };
  }

  run(id: string) {
    const command = COMMANDS.find((command) => command.id === id)!;
    if (canRun(this.editor, command)) command.run(this.editor);
    return this;
  }

  tool(id: string) {
    return this.run(`tool-${id}`);
  }

  /** A terrain by its name, or a tile of the first tileset by its data word. */
  hold(what: string | number) {
    const { terrains, tilesets } = this.map;
    this.toolbox.brush.value = singleCellBrush(
      typeof what === "string"
        ? terrainCell(terrains.find(({ name }) => name === what)!.id)
        : tileCell(tilesets[0].id, what),
    );
    return this;
  }

  /** A row of tiles of the first tileset. */
  holdTiles(indices: number[]) {
    const cells = indices.map((index) => tileCell(this.map.tilesets[0].id, index));
    this.toolbox.brush.value = { kind: "cells", width: cells.length, height: 1, cells };
    return this;
  }

  move(place: Place, keys: Keys = {}) {
    movePointer(this.editor, this.#pointer(place, keys));
    return this;
  }

  press(place: Place, keys: Keys = {}) {
    pressPointer(this.editor, this.#pointer(place, keys));
    return this;
  }

  release() {
    releasePointer(this.editor, this.toolbox.lastPointer!);
    return this;
  }

  click(place: Place, keys: Keys = {}) {
    return this.press(place, keys).release();
  }

  drag(from: Place, to: Place, keys: Keys = {}) {
    return this.press(from, keys).move(to, keys).release();
  }

  /** Returns the clipboard's text. */
  copy(cuts = false) {
    let text = "";
    copySelection(this.editor, cuts, (parcel) => text = parcelToText(parcel));
    return text;
  }

  async paste(text: string, inPlace = false) {
    await paste(this.editor, parcelFromText(text)!, inPlace);
    return this;
  }

  /** Resolves once a large edit has been written. */
  written() {
    return new Promise<void>((resolve) => {
      const stop = this.toolbox.writing.subscribe((writing) => {
        if (!writing) queueMicrotask(() => (stop(), resolve()));
      });
    });
  }

  #text(character: (x: number, y: number) => string) {
    const { x, y, width, height } = activeSurface(this.editor).bounds;
    const row = (y: number) =>
      Array.from({ length: width }, (_, i) => character(x + i, y)).join("");
    return Array.from({ length: height }, (_, i) => row(y + i)).join("\n");
  }

  #cells(plane: Plane) {
    return this.#text((x, y) => {
      const { source, data } = cellAt(plane, x, y);
      const terrain = this.map.terrains.find(({ id }) => id === source);
      return terrain?.name[0] ?? (source ? (data & INDEX_BITS).toString(36) : ".");
    });
  }

  /** Terrains by their first character, and tiles by their index. */
  cells(layer = this.editor.activeLayer.value!.id) {
    return this.#cells(this.map.planes(layer).tiles);
  }

  /** The cells as the screen shows them. */
  preview() {
    const { id } = this.editor.activeLayer.value!;
    const patches = this.editor.display.preview.value
      .filter(({ layer, plane }) => layer === id && plane === "tiles");
    return this.#cells(
      patches.reduce((all, { patch }) => overlay(all, patch), this.map.planes(id).tiles),
    );
  }

  selection() {
    return this.#text((x, y) => this.toolbox.selection.value?.has(x, y) ? "x" : ".");
  }

  shows(drawing: string) {
    expect(this.cells()).toBe(picture(drawing));
    return this;
  }
}

export function driverFor(map: TileMap) {
  const driver = new Driver(map);
  onTestFinished(driver.stop);
  return driver;
}

/** A driver on a map that starts as drawn: # and ~ are terrains, and digits are tiles. */
export function drive(drawing: string, settings: SettingsInput = {}) {
  const rows = picture(drawing).split("\n");
  const { map, ground, tileset, rock, water } = plainMap(rows[0].length, rows.length);
  map.history.without(() => {
    map.updateSettings({ tileWidth: settings.orientation === "isometric" ? 32 : 16, ...settings });
    ground.paint(cellsOf(drawing, "#"), rock);
    ground.paint(cellsOf(drawing, "~"), water);
    for (let data = 0; data < 10; data++) {
      ground.paint(cellsOf(drawing, `${data}`), { tileset, data });
    }
  });
  return driverFor(map);
}

export function blank(width: number, height: number) {
  return `${".".repeat(width)}\n`.repeat(height);
}

/** A second person on the same map. Neither sees the other's edits until `sync`. */
export function teammateOf(driver: Driver) {
  const map = new TileMap(),
    send = (from: TileMap, to: TileMap) => Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc));
  const sync = () => (send(driver.map, map), send(map, driver.map));
  sync();
  return { teammate: driverFor(map), sync };
}
