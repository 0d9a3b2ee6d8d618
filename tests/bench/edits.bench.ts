// Every tool through its real gesture, from the press until the last cell is written.
import { Region } from "../../shared/map/cells/region.ts";
import { scatterPattern } from "../../shared/map/edits/pattern.ts";
import { tileCell } from "../../shared/map/cells/cell.ts";
import { Driver } from "../support/driver.ts";
import { plainMap } from "../support/text-map.ts";
import { pausesInBrowsers } from "./edits-browser.ts";
import { type Figure, percentile, time, under } from "./measure.ts";

const TARGET_MS = 200, TARGET_SIDE = 1024;

interface Case {
  what: string;
  hasTarget?: boolean;
  /** Prepares an empty map, and returns the work to time. `last` is the last row and column. */
  prepare(user: Driver, last: number): Promise<() => unknown> | (() => unknown);
}

async function filled(user: Driver, last: number) {
  await user.tool("rectangle").drag([0, 0], [last, last]).written();
  return user;
}

/** 48 tiles at random: the worst case for every encoding. */
function noisy(user: Driver, last: number) {
  const cells = Array.from({ length: 48 }, (_, i) => tileCell(user.map.tilesets[0].id, i));
  const tiles = { width: 48, height: 1, cells };
  const all = Region.ofRect({ x: 0, y: 0, width: last + 1, height: last + 1 });
  user.map.layers[0].write("tiles", scatterPattern(all, tiles, 1, 1));
  return user;
}

function selectAll(user: Driver) {
  return user.tool("select").run("select-all");
}

const CASES: Case[] = [
  { what: "flood fill", hasTarget: true, prepare: (user) => () => user.tool("fill").click([5, 5]) },
  {
    what: "move terrain",
    hasTarget: true,
    async prepare(user, last) {
      selectAll(await filled(user, last));
      return () => user.drag([0, 0], [5, 3]);
    },
  },
  {
    what: "move random tiles",
    hasTarget: true,
    prepare(user, last) {
      selectAll(noisy(user, last));
      return () => user.drag([0, 0], [5, 3]);
    },
  },
  {
    what: "undo a fill",
    hasTarget: true,
    prepare: (user, last) => filled(user, last).then(() => () => user.run("undo")),
  },
  {
    what: "undo a move of random tiles",
    hasTarget: true,
    async prepare(user, last) {
      await selectAll(noisy(user, last)).drag([0, 0], [5, 3]).written();
      return () => user.run("undo");
    },
  },
  ...["brush", "eraser", "scatter", "line", "rectangle", "ellipse"].map((tool): Case => ({
    what: `${tool}, corner to corner`,
    prepare(user, last) {
      noisy(user, last).tool(tool).toolbox.size.value = 8;
      return () => user.drag([0, 0], [last, last]);
    },
  })),
  ...["replace", "wand", "same"].map((tool): Case => ({
    what: `${tool}, on random tiles`,
    prepare: (user, last) => (noisy(user, last), () => user.tool(tool).click([5, 5])),
  })),
  ...["rotate", "delete", "invert-selection"].map((command): Case => ({
    what: `${command}, on random tiles`,
    prepare: (user, last) => (selectAll(noisy(user, last)), () => user.run(command)),
  })),
  {
    what: "paint user bits",
    prepare(user, last) {
      user.toolbox.brush.value = { kind: "bits", bits: 1 << 19 };
      return () => filled(user, last);
    },
  },
  {
    what: "copy random tiles",
    prepare: (user, last) => (selectAll(noisy(user, last)), () => user.copy()),
  },
  {
    what: "paste random tiles",
    prepare(user, last) {
      const text = selectAll(noisy(user, last)).copy();
      return async () => (await user.paste(text)).click([last >> 1, (last >> 1) + 3]);
    },
  },
];

async function timeOn(side: number, runs: number, prepare: Case["prepare"]) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const user = new Driver(plainMap(side, side).map), work = await prepare(user, side - 1);
    times.push(await time(async () => (await work(), user.written())));
    if (user.refusals.length > 0) throw new Error(user.refusals[0]);
    user.stop();
  }
  return percentile(times, 50);
}

function withObjects(count: number, work: (user: Driver) => unknown): Case["prepare"] {
  return (user) => {
    const layer = user.map.addLayer({ kind: "object" });
    user.map.edit(() => {
      for (let i = 0; i < count; i++) {
        layer.addObject({ x: i % 100 * 32, y: Math.floor(i / 100) * 32, width: 16, height: 16 });
      }
    });
    user.tool("select-objects").run("select-all");
    return () => work(user);
  };
}

const OBJECT_WORK: Record<string, (user: Driver) => unknown> = {
  "point at one of": (user) => user.move([2, 0]),
  "drag one of": (user) => user.run("deselect").drag([2, 0], [5, 3]),
  "drag all of": (user) => user.drag([2, 0], [5, 3]),
  "duplicate": (user) => user.run("duplicate"),
  "duplicate, then undo,": (user) => user.run("duplicate").written().then(() => user.run("undo")),
  "copy and paste": (user) => user.paste(user.copy(), true),
};

export default async function (): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { what, hasTarget, prepare } of CASES) {
    for (const side of [64, TARGET_SIDE]) {
      const figure = {
        what: `${what}, ${side}x${side}`,
        value: await timeOn(side, 3, prepare),
        unit: "ms",
      };
      figures.push(hasTarget && side === TARGET_SIDE ? under(TARGET_MS, figure) : figure);
    }
  }
  figures.push({
    what: "flood fill, 4096x4096",
    value: await timeOn(4096, 1, CASES[0].prepare),
    unit: "ms",
  });
  for (const [what, work] of Object.entries(OBJECT_WORK)) {
    for (const count of [50, 5000]) {
      const value = await timeOn(256, 3, withObjects(count, work));
      figures.push({ what: `${what} ${count} objects`, value, unit: "ms" });
    }
  }
  return [...figures, ...await pausesInBrowsers(TARGET_SIDE)];
}
