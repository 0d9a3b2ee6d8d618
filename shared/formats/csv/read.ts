// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { GroutError } from "../../error.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { FileSource, ReadResult } from "../format.ts";
import { Input } from "../input.ts";
import { checkGridSize, mapOfGrid } from "../number-grids/read.ts";
import { counted } from "../text.ts";
import { FLIPS, NO_TILE, TILED_NUMBERS, wordOf } from "./tiled-numbers.ts";

/** Stands for a cell with nothing in it. No tile has this number. */
const BLANK = -2;

interface Row {
  line: number;
  numbers: Int32Array;
  /** The count of cells up to the last one that is not blank. */
  used: number;
}

export async function readCsv(path: string, source: FileSource): Promise<ReadResult> {
  const input = new Input(path, source), rows = parseRows(await input.text());
  const height = rows.findLastIndex(({ used }) => used > 0) + 1;
  if (height === 0) throw new GroutError("It holds no numbers.");
  const widest = rows.reduce((a, b) => b.used > a.used ? b : a), width = widest.used;
  checkGridSize(width, height);
  const isTiled = rows.some(({ numbers }) => numbers.some((n) => n !== BLANK && n & FLIPS));
  const words = new Uint32Array(width * height);
  rows.slice(0, height).forEach(({ line, numbers }, y) => {
    if (numbers.length < width) {
      throw new GroutError(
        `Line ${line} has ${counted(numbers.length, "cell")} and line ${widest.line} has ` +
          `${width}. Give every row the same number, with 0 for an empty cell.`,
      );
    }
    for (let x = 0; x < width; x++) {
      if (numbers[x] !== BLANK) words[y * width + x] = isTiled ? wordOf(numbers[x]) : numbers[x];
    }
  });
  // One blank column is only a delimiter that ends each line.
  if (rows[0].numbers.length > width + 1) {
    input.note(`The blank columns after column ${width} are dropped. Put 0 in one to keep it.`);
  }
  const grid = { width, height, words };
  if (!isTiled) return input.result(mapOfGrid(path, grid));
  input.note("It has Tiled's numbers, so -1 is read as empty and 0 as the sheet's first tile.");
  return input.result(mapOfGrid(path, grid, 1, TILED_NUMBERS));
}

function parseRows(text: string): Row[] {
  // Excel reads a first line such as `sep=;` as naming the delimiter.
  const hint = /^"?sep=(.)"?\s*?\n/i.exec(text);
  const delimiter = hint?.[1] ?? [";", "\t", "|"].find((mark) => text.includes(mark)) ?? ",";
  const rows: Row[] = [];
  let line = hint ? 1 : 0, cells = 0;
  Papa.parse<string[]>(text.slice(hint?.[0].length).replace(/\r\n?/g, "\n"), {
    delimiter,
    newline: "\n",
    step({ data }: { data: string[] }) {
      line++;
      if (data.length === 1 && data[0].trim() === "") return;
      const numbers = new Int32Array(data.length);
      for (let x = 0; x < data.length; x++) numbers[x] = parseCell(data[x], line, x + 1);
      const used = numbers.findLastIndex((number) => number !== BLANK) + 1;
      rows.push({ line, numbers, used });
      if (used > 0) {
        checkGridSize(Math.ceil((cells += used) / rows.length), rows.length, "Its start");
      }
    },
  });
  return rows;
}

/** A spreadsheet may write 5 as 5.0, 5,00 or 5E+00. With three zeros it could as well be 5000. */
const WHOLE_NUMBER = /^[+-]?(\d{1,12}([.,]00?)?|\d([.,]\d{1,15})?e\+?\d\d?)$/i;

function parseCell(cell: string, line: number, column: number): number {
  const text = cell.trim();
  if (text === "") return BLANK;
  const number = WHOLE_NUMBER.test(text) ? Number(text.replace(",", ".")) : NaN;
  const fits = Number.isInteger(number) && number >= -(2 ** 31) && number < 2 ** 32;
  if (number === NO_TILE || (fits && (number & ~FLIPS) < INDEX_BITS)) return number;
  throw new GroutError(
    `Line ${line}, column ${column} holds ${JSON.stringify(cell.slice(0, 40))}, which is not a ` +
      `tile number. Keep only whole numbers below ${INDEX_BITS}, with no headings and no ` +
      "thousands separators.",
  );
}
