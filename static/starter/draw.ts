// `deno task art`: draws the starter art and the pictures in docs/autotiling.md.
import { artFiles } from "./art/files.ts";

for (const [path, bytes] of await artFiles()) {
  const file = new URL(`../../${path}`, import.meta.url);
  await Deno.mkdir(new URL(".", file), { recursive: true });
  await Deno.writeFile(file, bytes);
  console.log(path);
}
