// Bundles Grout into a folder that needs only Deno: `deno run -A build.ts FOLDER`.
import { dirname, join } from "node:path";
import { buildClientFiles } from "../client-files.ts";
import { WORKERS } from "./own-files.ts";

async function bundle(
  entry: string,
  output: { outputDir: string } | { outputPath: string },
): Promise<void> {
  const { errors } = await Deno.bundle({
    entrypoints: [import.meta.resolve(`../${entry}`)],
    platform: "deno",
    // Commands and formats still load only when they are used.
    codeSplitting: "outputDir" in output,
    write: true,
    ...output,
  });
  if (errors.length > 0) throw new Error(errors.map(({ text }) => text).join("\n"));
}

export async function build(folder: string): Promise<void> {
  await bundle("cli/main.ts", { outputDir: folder });
  await bundle("install/api.ts", { outputPath: join(folder, "api.js") });
  for (const [name, entry] of Object.entries(WORKERS)) {
    await bundle(entry, { outputPath: join(folder, `${name}-worker.js`) });
  }
  for (const [name, bytes] of await buildClientFiles()) {
    const path = join(folder, "static", name);
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeFile(path, bytes);
  }
  await Deno.writeTextFile(join(folder, "package.json"), '{ "type": "module" }\n');
}

if (import.meta.main) await build(Deno.args[0]);
