// The pictures on asset layers, as tile objects: sprites, and the tiles of projects from 1.4.
import { FLIP, MIRROR } from "../../map/cells/cell.ts";
import { stableId } from "../../map/id.ts";
import type { InputOf } from "../../map/records/record.ts";
import { rotation } from "../../picture/orientation.ts";
import type { Project } from "./project.ts";
import type { RoomItem } from "./schemas.ts";

type Tile = NonNullable<InputOf<"tilesets">["tiles"]>[number];

/** Gathers a tileset for each sprite, of the frames and parts that the room shows. */
export class Graphics {
  /** The names of sprites whose files are missing. */
  readonly missing: Set<string> = new Set();
  #bySprite = new Map<string, Map<string, Tile>>();

  constructor(readonly project: Project, readonly room: string) {}

  /** The fields that make an item's object draw it. None where it has no sprite. */
  async pictureOf(item: RoomItem): Promise<Partial<InputOf<"objects">>> {
    if (!item.spriteId) return {};
    const name = await this.project.nameOf("sprites", item.spriteId);
    const frame = await this.project.spriteFrame(item.spriteId, item.headPosition);
    if (!frame) {
      this.missing.add(name);
      return {};
    }
    const { image } = frame, { u0, v0, u1, v1 } = item, isPart = item.resourceType === "GMRGraphic";
    const rect = isPart
      ? {
        x: Math.min(u0, u1),
        y: Math.min(v0, v1),
        width: Math.abs(u1 - u0),
        height: Math.abs(v1 - v0),
      }
      : null;
    const tiles = this.#bySprite.get(name) ?? new Map<string, Tile>();
    const key = JSON.stringify([image.path, rect]);
    if (!tiles.has(key)) tiles.set(key, { id: tiles.size, image, rect });
    this.#bySprite.set(name, tiles);

    // The box that is drawn, from the item's own x, y. A negative side mirrors or flips it.
    const left = isPart ? 0 : -frame.originX * item.scaleX;
    const top = isPart ? 0 : -frame.originY * item.scaleY;
    const width = isPart ? item.w : image.width * item.scaleX;
    const height = isPart ? item.h : image.height * item.scaleY;
    const mirror = (width < 0) !== (u1 < u0) ? MIRROR : 0,
      flip = (height < 0) !== (v1 < v0) ? FLIP : 0;
    // A tile object's x, y is its bottom-left corner, about which it turns.
    const x = left + Math.min(0, width), y = top + Math.max(0, height);
    const [a, b, c, d] = rotation(-item.rotation);
    return {
      ...{ shape: "tile", tileset: this.#idOf(name), data: tiles.get(key)!.id | mirror | flip },
      ...{ x: item.x + a * x + c * y, y: item.y + b * x + d * y },
      ...{ width: Math.abs(width), height: Math.abs(height), properties: [] },
    };
  }

  tilesets(): InputOf<"tilesets">[] {
    return [...this.#bySprite].map(([name, byKey]) => {
      const tiles = [...byKey.values()], { width, height } = tiles[0].rect ?? tiles[0].image!;
      const size = { tileWidth: width || 1, tileHeight: height || 1 };
      return { id: this.#idOf(name), name, ...size, tiles, extra: { gamemaker: { sprite: name } } };
    });
  }

  /** Each room numbers the parts that it uses, so rooms cannot share these tilesets. */
  #idOf(sprite: string): number {
    return stableId("gamemaker", "sprite", this.room, sprite);
  }
}
