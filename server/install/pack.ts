// Writes the npm tarball in the project's root.
import { fileURLToPath } from "node:url";
import { build } from "./build.ts";

const root = new URL("../..", import.meta.url), dist = fileURLToPath(new URL("dist", root));

await Deno.mkdir(dist, { recursive: true });
try {
  await build(dist);
  const npm = Deno.build.os === "windows" ? "npm.cmd" : "npm";
  const { code } = await new Deno.Command(npm, { args: ["pack", "--silent"], cwd: root }).spawn()
    .status;
  Deno.exitCode = code;
} finally {
  await Deno.remove(dist, { recursive: true });
}
