// PNG files, read and written the same way in a browser, a worker and Deno.
export { pngSize } from "./png/chunks.ts";
export { decodePng } from "./png/decode.ts";
export { encodePng, encodeStrips } from "./png/encode.ts";
