// Each command loads only when it runs, so `convert` never loads the server.
import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };

export const program: Command = new Command("grout").description("A multiplayer tile-map editor.")
  .version(manifest.version);

function dataCommand(usage: string, description: string): Command {
  // The variable keeps a password out of the list of processes.
  const database = new Option("--database <url>", "use PostgreSQL instead").env("GROUT_DATABASE");
  return program.command(usage).description(description)
    .option("--data <folder>", "where maps are kept", "grout-data").addOption(database);
}

dataCommand("serve", "serve the editor and its maps")
  .option("--port <number>", "0 picks a free one", "8000")
  .option("--host <address>", "0.0.0.0 lets other machines in", "127.0.0.1")
  .option("--public-url <url>", "the address that links use, behind a proxy or a tunnel")
  .option("--idle <seconds>", "how long a map that nobody has open stays in memory", "30")
  .action(async (flags) => await (await import("./serve.ts")).serve(flags));

function readingCommand(usage: string, description: string): Command {
  return program.command(usage).description(description)
    .option("--level <name>", "one level of a file that has several")
    .option("--width <cells>", "the map's width, for a file that does not say");
}

readingCommand("convert <in> <out>", "convert a map between formats, by extension")
  .action(async (input, output, flags) =>
    await (await import("./convert.ts")).convert(input, output, flags)
  );

readingCommand("inspect <file>", "describe a map, or guess a sheet's layout")
  .option("--json", "print JSON")
  .action(async (file, flags) => await (await import("./inspect.ts")).inspect(file, flags));

readingCommand("import <files...>", "make a live map, or a project of several (set GROUT_KEY)")
  .requiredOption("--server <url>", "the server's address")
  .option("--name <name>", "what to call it")
  .action(async (files, flags) => await (await import("./import.ts")).importMaps(files, flags));

program.command("export <link> <out>").description("write a live map or project to files")
  .option("--watch", "write again after each edit")
  .action(async (link, output, flags) =>
    await (await import("./export.ts")).exportLink(link, output, flags)
  );

dataCommand("backup <out>", "write all maps, history and links to one file, also while serving")
  .action(async (file, flags) => await (await import("./backup.ts")).backup(file, flags));

dataCommand("restore <in>", "put a backup into a data folder or a database")
  .action(async (file, flags) => await (await import("./restore.ts")).restore(file, flags));
