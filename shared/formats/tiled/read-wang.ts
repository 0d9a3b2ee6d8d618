// From a tileset's Wang sets to terrains.
import type { LayoutKind } from "../../autotile/layouts.ts";
import { blobMask, masksOf } from "../../autotile/masks.ts";
import { FLIP, MIRROR, ROTATE } from "../../map/cells/cell.ts";
import { type Id, stableId } from "../../map/id.ts";
import { checked } from "../../map/records/record.ts";
import { type Terrain, terrain as schema } from "../../map/records/schemas.ts";
import { TILE_ORIENTATIONS } from "../../picture/orientation.ts";
import { uniqueNames } from "../paths.ts";
import { keeping, type TiledTileset, type WangSet } from "./document.ts";
import { readColour, readProperties } from "./properties.ts";
import { LONE_TILE, OUTSIDE, terrainFingerprint, WANG_PLACES } from "./wang.ts";

/** A tile's index with orientation bits, and the colours round it, clockwise from the top. */
export interface WangTile {
  data: number;
  colours: number[];
}

/** A terrain drawn in one colour of a set against another, or against none (0). */
export interface WangTerrain {
  terrain: Terrain;
  colour: number;
  ground: number;
}

/** The tiles of one Wang set, and the terrains that they make. */
export interface WangTerrains {
  tiles: WangTile[];
  terrains: WangTerrain[];
}

/** A tileset's Wang sets as Tiled 1.5 and later have them, its old terrains among them. */
export function currentWangSets({ wangsets = [], terrains, tiles = [] }: TiledTileset): WangSet[] {
  const sets = wangsets.map(withOneColourList);
  if (!terrains?.length) return sets;
  const wangtiles = tiles.flatMap(({ id, terrain }) => {
    if (terrain?.length !== 4) return [];
    const [topLeft, topRight, left, right] = terrain.map((index) =>
      terrains[index] ? index + 1 : 0
    );
    return [{ tileid: id, wangid: [0, topRight, 0, right, 0, left, 0, topLeft] }];
  });
  const colors = terrains.map((terrain) => ({
    name: "",
    color: "#8899aa",
    tile: -1,
    probability: 1,
    ...terrain,
  }));
  return [{ name: "Terrains", type: "corner", tile: -1, colors, wangtiles }, ...sets];
}

function withOneColourList(set: WangSet): WangSet {
  const { cornercolors = [], edgecolors = [], ...rest } = set;
  if (cornercolors.length + edgecolors.length === 0) return rest;
  const type = !edgecolors.length ? "corner" : !cornercolors.length ? "edge" : "mixed";
  const wangtiles = set.wangtiles
    ?.filter(({ hflip, vflip, dflip }) => ![hflip, vflip, dflip].some((flag) => flag))
    .map(({ tileid, wangid }) => ({
      tileid,
      wangid: wangid.map((colour, at) => colour && at % 2 ? colour + edgecolors.length : colour),
    }));
  return { ...rest, type, colors: [...edgecolors, ...cornercolors], wangtiles };
}

export function readWangSets(sets: WangSet[], from: TiledTileset, tileset: Id): WangTerrains[] {
  const weights = new Map(from.tiles?.map(({ id, probability }) => [id, probability]));
  const unique = uniqueNames(" ");
  return sets.map((set, index) => {
    const isUsed = (at: number) => set.type !== (at % 2 ? "edge" : "corner");
    const drawn = (set.wangtiles ?? []).map(({ tileid, wangid }) => ({
      data: tileid,
      colours: wangid.map((colour, at) => isUsed(at) ? colour : 0),
    }));
    const own = (name: string) => set.properties?.find((other) => other.name === name)?.value;
    const lone = own(LONE_TILE), outside = own(OUTSIDE);
    if (typeof lone === "number") drawn.push({ data: lone, colours: Array(8).fill(0) });
    const tiles = withTransformed(drawn, from.transformations);

    const terrains = colourPairs(tiles).flatMap(({ colour, ground, kind, fitting }) => {
      const cases = Map.groupBy(fitting, (tile) => maskOf(tile, colour, kind));
      const [front, back] = [colour, ground].map((colour) => set.colors?.[colour - 1]);
      const name = front?.name || set.name || "Terrain";
      const terrain = checked(schema, {
        id: stableId("wang", tileset, index, colour, ground),
        name: unique(back?.name ? `${name} on ${back.name}` : name),
        tileset,
        layout: `custom-${kind}`,
        colour: readColour(front?.color) ?? undefined,
        outside: (outside ?? (kind === "edge16" ? "empty" : "filled")) as Terrain["outside"],
        properties: readProperties(front?.properties),
        cases: [...cases].sort(([a], [b]) => a - b).map(([mask, tiles]) => ({
          mask,
          variants: tiles.map(({ data }) => ({ data, weight: weights.get(data) ?? 1 })),
        })),
      }, `the Wang set "${set.name}"`);
      const extra = keeping({
        wangset: index,
        hasGround: ground !== 0 || undefined,
        fingerprint: terrainFingerprint(terrain),
      });
      return { terrain: { ...terrain, extra }, colour, ground };
    });
    return { tiles, terrains };
  });
}

const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/** Where a tileset lets Tiled flip or turn its tiles, those fill the cases that are not drawn. */
function withTransformed(tiles: WangTile[], allowed: TiledTileset["transformations"]): WangTile[] {
  const { hflip, vflip, rotate } = allowed ?? {};
  const turns = [ROTATE, MIRROR | FLIP, MIRROR | FLIP | ROTATE];
  const flips = (hflip ? MIRROR : 0) | (vflip ? FLIP : 0);
  const orientations = TILE_ORIENTATIONS.slice(1).filter(({ bits }) =>
    rotate ? flips !== 0 || turns.includes(bits) : (bits & ~flips) === 0
  );
  const drawn = new Set(tiles.map(({ colours }) => String(colours)));
  const transformed = orientations.flatMap(({ bits, matrix: [a, b, c, d] }) => {
    const sources = AROUND.map(([toX, toY]) =>
      AROUND.findIndex(([x, y]) => a * x + c * y === toX && b * x + d * y === toY)
    );
    return tiles.map(({ data, colours }) => ({
      data: data | bits,
      colours: sources.map((at) => colours[at]),
    }));
  });
  return [...tiles, ...transformed.filter(({ colours }) => !drawn.has(String(colours)))];
}

export function maskOf({ colours }: WangTile, colour: number, kind: LayoutKind): number {
  return WANG_PLACES[kind].reduce((mask, at, bit) => mask | +(colours[at] === colour) << bit, 0);
}

interface ColourPair {
  colour: number;
  ground: number;
  kind: LayoutKind;
  fitting: WangTile[];
}

/** Each colour and ground whose tiles are enough for a terrain of some kind. */
function colourPairs(tiles: WangTile[]): ColourPair[] {
  const pairs = new Map<string, ColourPair>();
  const hasCorners = tiles.some(({ colours }) => WANG_PLACES.corner16.some((at) => colours[at]));
  const kinds: LayoutKind[] = hasCorners ? ["edge16", "blob47", "corner16"] : ["edge16"];
  for (const kind of kinds) {
    const groups = Map.groupBy(
      tiles,
      ({ colours }) =>
        String([...new Set(WANG_PLACES[kind].map((at) => colours[at]))].sort(rising)),
    );
    for (const [key, mixed] of groups) {
      const [low, high, third] = key.split(",").map(Number);
      if (high === undefined || third !== undefined) continue;
      const all = [...mixed, ...groups.get(`${low}`) ?? [], ...groups.get(`${high}`) ?? []];
      // A corner set's later colour lies on its earlier one. Elsewhere either may be the ground.
      const ways = low === 0 || kind === "corner16" ? [[high, low]] : [[low, high], [high, low]];
      for (const [colour, ground] of ways) {
        const fitting = fittingTiles(all, colour, kind), name = `${low},${high}`;
        const taken = pairs.get(`${name},${low}`) ?? pairs.get(`${name},${high}`);
        if (fitting && (!taken || taken.kind === kind)) {
          pairs.set(`${name},${colour}`, { colour, ground, kind, fitting });
        }
      }
    }
  }
  return [...pairs.values()].sort((a, b) => a.colour - b.colour || a.ground - b.ground);
}

const rising = (a: number, b: number) => a - b;
/** Many corner sets leave out the two tiles with opposite corners. */
const DIAGONALS = [6, 9];

/** The tiles that a terrain of this kind would show, or null if they do not make one. */
function fittingTiles(tiles: WangTile[], colour: number, kind: LayoutKind): WangTile[] | null {
  const masks = (tiles: WangTile[]) => new Set(tiles.map((tile) => maskOf(tile, colour, kind)));
  const all = masks(tiles);
  if (kind === "corner16") {
    const needed = masksOf(kind).filter((mask) => mask !== 0 && !DIAGONALS.includes(mask));
    return needed.every((mask) => all.has(mask)) ? tiles : null;
  }
  if (kind === "edge16") {
    const hasCorners = tiles.some((tile) => maskOf(tile, colour, "corner16") !== 0);
    return !hasCorners && all.size >= 2 ? tiles : null;
  }
  const blobs = tiles.filter((tile) => {
    const mask = maskOf(tile, colour, kind);
    return blobMask(mask) === mask;
  });
  // A few tiles of any mixed set are blob tiles by chance.
  const borders = (masks: Set<number>) => [...masks].filter((mask) => mask % 255 !== 0).length;
  const found = masks(blobs), isWhole = found.size >= masksOf(kind).length - 1;
  return isWhole || borders(found) * 2 > borders(all) ? blobs : null;
}
