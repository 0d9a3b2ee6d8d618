// Reads a scene and lays its tiles out by Godot's rules, as its source states them. Godot itself is
// not run.
export interface Section {
  tag: string;
  head: Record<string, string>;
  values: Record<string, string>;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const HEADER = new RegExp(String.raw`^\[(\w+)((?: \w+=(?:${STRING}|\w+\(${STRING}\)|\d+))*)\]$`);

/** Fails on any line that is neither a header nor a value, and on a reference to nothing. */
export function readScene(text: string) {
  const sections: Section[] = [];
  for (const line of text.replace(/,\n/g, ",").replace(/\n\)/g, ")").split("\n").filter(Boolean)) {
    const header = line.match(HEADER), value = line.match(/^([\w:/]+) = (.+)$/);
    if (header) {
      const pairs = [...header[2].matchAll(new RegExp(String.raw` (\w+)=(${STRING}|\S+)`, "g"))];
      const head = pairs.map(([, key, text]) => [key, text[0] === '"' ? JSON.parse(text) : text]);
      sections.push({ tag: header[1], head: Object.fromEntries(head), values: {} });
    } else if (!value) throw new Error(`Godot cannot read: ${line}`);
    else if (/^\w+Resource\(/.test(value[2]) && !resource(value[2])) {
      throw new Error(`Unknown: ${line}`);
    } else sections.at(-1)!.values[value[1]] = value[2];
  }
  function resource(reference: string) {
    const [, kind, id] = reference.match(/^(Ext|Sub)Resource\("(.*)"\)$/)!;
    return sections.find(({ tag, head }) =>
      tag === `${kind.toLowerCase()}_resource` && head.id === id
    )!;
  }
  const nodes = new Map(
    sections.filter(({ tag }) => tag === "node").map((node) => {
      const { parent, name } = node.head;
      return [!parent ? "." : parent === "." ? name : `${parent}/${name}`, node];
    }),
  );
  return { sections, nodes, resource };
}

export function numbers(value: string | undefined, otherwise = [0, 0]) {
  return value ? value.slice(value.indexOf("(") + 1, -1).split(",").map(Number) : otherwise;
}

/** TileSet::map_to_local. */
function cellCentre({ values }: Section, x: number, y: number) {
  const { tile_shape: shape = "0", tile_layout: layout = "0", tile_offset_axis: axis } = values;
  let [along, across] = axis ? [y, x] : [x, y];
  if (layout === "5") [along, across] = [(x - y) / 2, x + y];
  else if (shape !== "0" && (across % 2 === 1) === (layout === "0")) along += 0.5;
  across *= [1, 0.5, 1, 0.75][Number(shape)];
  const [width, height] = numbers(values.tile_size),
    place = axis ? [across, along] : [along, across];
  return [(place[0] + 0.5) * width, (place[1] + 0.5) * height];
}

/** Every visible tile in drawing order: its part of an image, its flags and its centre. */
export function placedTiles({ nodes, resource }: ReturnType<typeof readScene>) {
  return [...nodes.values()].filter(({ values }) => values.tile_map_data && !values.visible)
    .flatMap((node) => {
      const tileSet = resource(node.values.tile_set), offset = [0, 0];
      for (let at: Section | undefined = node; at; at = nodes.get(at.head.parent)) {
        numbers(at.values.position).forEach((value, axis) => offset[axis] += value);
      }
      const data = new Uint16Array(Uint8Array.from(numbers(node.values.tile_map_data)).buffer);
      const tiles = [];
      for (let at = 1; at < data.length; at += 6) {
        const [x, y, source, column, row, field] = data.subarray(at, at + 6);
        const { values } = resource(tileSet.values[`sources/${source}`]);
        const tile = `${column}:${row}/${field & 0xfff}`,
          own = (key: string) => values[`${tile}/${key}`];
        if (!(tile in values)) throw new Error(`Tile ${tile} is not declared`);
        const size = numbers(values.texture_region_size), origin = numbers(own("texture_origin"));
        const margins = numbers(values.margins), gaps = numbers(values.separation);
        const [flipH, flipV, transpose] = ["flip_h", "flip_v", "transpose"]
          .map((key, bit) => (own(key) === "true") !== ((field >> 12 + bit & 1) === 1));
        const cell = cellCentre(tileSet, x, y);
        tiles.push({
          ...{ x, y, own, size, flipH, flipV, transpose, cell },
          image: resource(values.texture).head.path,
          corner: [column, row].map((nth, axis) => margins[axis] + nth * (size[axis] + gaps[axis])),
          centre: cell.map((place, axis) => offset[axis] + place - origin[axis]),
        });
      }
      return node.values.y_sort_enabled
        ? tiles.sort((a, b) => a.cell[1] - b.cell[1] || a.cell[0] - b.cell[0])
        : tiles;
    });
}
