// The first frame of an Aseprite file, which LDtk takes as a sheet.
import { unzlibSync } from "fflate";
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { blankPixels, type Pixels } from "../../picture/pixels.ts";

const FILE_MAGIC = 0xa5e0, HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16;
const OLD_PALETTE = 0x0004, LAYER = 0x2004, CEL = 0x2005, PALETTE = 0x2019;
const VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64;
const RAW_CEL = 0, COMPRESSED_CEL = 2;
/** Deflate packs no tighter than this, so a cel that claims more is damaged. */
const BEST_COMPRESSION = 1032;

interface Layer {
  shown: boolean;
  isBackground: boolean;
  blendMode: number;
  opacity: number;
}

interface Sprite {
  picture: Pixels;
  /** 4 is RGBA, 2 is grey with alpha and 1 is an index into the palette. */
  pixelBytes: number;
  palette: Uint8Array;
  transparentIndex: number;
  layers: Layer[];
}

const u16 = (view: DataView, at: number): number => view.getUint16(at, true);

/** Flattens the visible layers. Throws where it could not draw what Aseprite does. */
export function decodeAseprite(bytes: Uint8Array): Pixels {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const width = u16(file, 8), height = u16(file, 10), pixelBytes = u16(file, 12) / 8;
  if (u16(file, 4) !== FILE_MAGIC || ![1, 2, 4].includes(pixelBytes) || width * height === 0) {
    throw new GroutError("it is not an Aseprite file");
  }
  if (width * height > LIMITS.imagePixels) throw new GroutError("it is too large");
  const sprite: Sprite = {
    picture: blankPixels(width, height),
    pixelBytes,
    palette: new Uint8Array(256 * 4),
    transparentIndex: file.getUint8(28),
    layers: [],
  };
  const layersHaveOpacity = file.getUint8(14) & 1, shownAtLevel: boolean[] = [];
  const frameEnd = HEADER_BYTES + file.getUint32(HEADER_BYTES, true);
  let hasPalette = false;
  for (let at = HEADER_BYTES + FRAME_HEADER_BYTES; at < frameEnd;) {
    const size = file.getUint32(at, true), type = u16(file, at + 4);
    if (size < 6 || at + size > bytes.length) throw new GroutError("it is cut short");
    const chunk = new DataView(bytes.buffer, bytes.byteOffset + at + 6, size - 6);
    at += size;
    if (type === PALETTE) {
      readPalette(chunk, sprite.palette);
      hasPalette = true;
    } else if (type === OLD_PALETTE && !hasPalette) readOldPalette(chunk, sprite.palette);
    else if (type === CEL) drawCel(chunk, sprite);
    else if (type === LAYER) {
      const flags = u16(chunk, 0), level = u16(chunk, 4);
      shownAtLevel[level] = (flags & (VISIBLE | REFERENCE)) === VISIBLE &&
        (shownAtLevel[level - 1] ?? true);
      sprite.layers.push({
        shown: shownAtLevel[level],
        isBackground: (flags & BACKGROUND) !== 0,
        blendMode: u16(chunk, 10),
        opacity: layersHaveOpacity ? chunk.getUint8(12) / 255 : 1,
      });
    }
  }
  return sprite.picture;
}

function readPalette(chunk: DataView, palette: Uint8Array): void {
  const last = Math.min(chunk.getUint32(8, true), 255);
  for (let index = chunk.getUint32(4, true), at = 20; index <= last; index++) {
    for (let i = 0; i < 4; i++) palette[index * 4 + i] = chunk.getUint8(at + 2 + i);
    const isNamed = u16(chunk, at) & 1;
    at += isNamed ? 8 + u16(chunk, at + 6) : 6;
  }
}

function readOldPalette(chunk: DataView, palette: Uint8Array): void {
  for (let packets = u16(chunk, 0), index = 0, at = 2; packets > 0; packets--) {
    index += chunk.getUint8(at++);
    for (let left = chunk.getUint8(at++) || 256; left > 0; left--, index++) {
      for (let i = 0; i < 4; i++) palette[index * 4 + i] = i < 3 ? chunk.getUint8(at++) : 255;
    }
  }
}

function drawCel(chunk: DataView, sprite: Sprite): void {
  const { picture, pixelBytes, palette } = sprite;
  const layer = sprite.layers[u16(chunk, 0)], type = u16(chunk, 7);
  if (!layer?.shown) return;
  if (layer.blendMode !== 0) throw new GroutError("it has a layer with a blend mode");
  if (type !== RAW_CEL && type !== COMPRESSED_CEL) throw new GroutError("it has a tilemap layer");
  const left = chunk.getInt16(2, true), top = chunk.getInt16(4, true);
  const width = u16(chunk, 16), height = u16(chunk, 18), size = width * height * pixelBytes;
  const stored = new Uint8Array(chunk.buffer, chunk.byteOffset + 20, chunk.byteLength - 20);
  if (size > stored.length * BEST_COMPRESSION || width * height > LIMITS.imagePixels) {
    throw new GroutError("it is damaged");
  }
  const cel = type === RAW_CEL ? stored : unzlibSync(stored, { out: new Uint8Array(size) });
  const opacity = layer.opacity * chunk.getUint8(6) / 255;
  const colours = pixelBytes === 1 ? palette : cel, step = pixelBytes === 2 ? 0 : 1;
  const clear = pixelBytes === 1 && !layer.isBackground ? sprite.transparentIndex : -1;
  for (let y = Math.max(0, top); y < Math.min(picture.height, top + height); y++) {
    for (let x = Math.max(0, left); x < Math.min(picture.width, left + width); x++) {
      const at = ((y - top) * width + x - left) * pixelBytes, to = (y * picture.width + x) * 4;
      const from = pixelBytes === 1 ? cel[at] * 4 : at;
      const alpha = cel[at] === clear ? 0 : colours[from + 1 + 2 * step] * opacity;
      if (alpha === 0) continue;
      const under = picture.data[to + 3] * (1 - alpha / 255);
      for (let i = 0; i < 3; i++) {
        const mixed = colours[from + i * step] * alpha + picture.data[to + i] * under;
        picture.data[to + i] = Math.round(mixed / (alpha + under));
      }
      picture.data[to + 3] = Math.round(alpha + under);
    }
  }
}
