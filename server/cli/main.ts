// The command line. `commands.ts` lists what it does.
import { GroutError } from "../../shared/error.ts";

// `deno task` runs in the project's root, and relative paths are the caller's. An npm script that
// runs grout also sets INIT_CWD, but means its own folder.
const callersFolder = Deno.env.get("INIT_CWD"), root = new URL("../..", import.meta.url);
if (callersFolder && Deno.realPathSync(root) === Deno.realPathSync(".")) Deno.chdir(callersFolder);

const { args } = Deno;
// Build scripts run this once a level, and loading the parser is a good part of its time.
const isPlainConvert = args[0] === "convert" && args.length === 3 &&
  !args.some((arg) => arg.startsWith("-"));

try {
  if (isPlainConvert) await (await import("./convert.ts")).convert(args[1], args[2]);
  // Deno reads all that a literal import can reach before it starts. The bundler sees through this.
  else await (await import("./commands" + ".ts")).program.parseAsync(args, { from: "user" });
} catch (error) {
  if (!(error instanceof GroutError)) throw error;
  console.error(error.message);
  Deno.exit(1);
}
