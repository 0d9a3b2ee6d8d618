// A parcel as text, which is all that every browser's clipboard can carry.
import { encodeAny, toBase64 } from "lib0/buffer";
import type { ChunkKey } from "../cells/chunk.ts";
import type { Plane } from "../cells/plane.ts";
import { withoutBlanks } from "../records/record.ts";
import * as schemas from "../records/schemas.ts";
import type { Parcel } from "./parcel.ts";

export const PREFIX = "grout-clip-1:";

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function writePlane(plane: Plane): [ChunkKey, Uint8Array, Uint8Array][] {
  return [...plane.keys()].flatMap((key) => {
    const chunk = plane.get(key);
    return chunk ? [[key, bytesOf(chunk.palette), bytesOf(chunk.indices)]] : [];
  });
}

export function parcelToText({ clip, images, ...rest }: Parcel): string {
  return PREFIX + toBase64(encodeAny({
    ...rest,
    images: [...images],
    clip: {
      ...clip,
      // As JSON, which for thousands is several times quicker.
      objects: JSON.stringify(
        clip.objects.map((object) => withoutBlanks(schemas.mapObject, object)),
      ),
      region: [...clip.region().chunks].map((
        [key, cells],
      ) => [key, cells.includes(0) ? cells : null]),
      layers: clip.layers.map(({ layer, scale, planes }) => ({
        layer,
        scale,
        planes: { tiles: writePlane(planes.tiles), bits: writePlane(planes.bits) },
      })),
    },
  }));
}
