import { GroutError } from "../../error.ts";
import { imageRefs } from "../../map/snapshot.ts";
import { encodeStrips } from "../../picture/png.ts";
import { pictureStrips } from "../../picture/rasterize.ts";
import type { Format } from "../format.ts";
import { Output, sameBytes } from "../output.ts";
import { resolvePath } from "../paths.ts";

const png: Format = {
  async write(map, path, existing) {
    const output = new Output(map, path, existing);
    const refs = imageRefs(map.snapshot), old = await existing.read(path);
    // `grout convert cave.tmx cave.png` is easily typed where cave.png is the map's own sheet.
    const isSheet = old && (refs.some((ref) => resolvePath(path, ref.path) === path) ||
      [...map.images.values()].some((image) => sameBytes(image, old)));
    if (isSheet) {
      throw new GroutError("This is one of the map's own images. Give the picture another name.");
    }
    for (const ref of refs.filter(({ hash }) => !map.images.has(hash ?? ""))) {
      output.note(`The image ${ref.path} is missing, so the picture lacks it.`);
    }
    return output.result(await encodeStrips(pictureStrips(map)));
  },
};
export default png;
