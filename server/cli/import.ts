import { basename, dirname, relative, resolve } from "pathe";
import { GroutError } from "../../shared/error.ts";
import { pickLevel } from "../../shared/formats/formats.ts";
import { stemOf } from "../../shared/formats/paths.ts";
import { readProject } from "../../shared/formats/read-many.ts";
import { uploadMaps } from "../../shared/formats/upload.ts";
import { type Access, findKey, findLink, parseLink, serverOf } from "../../shared/sync/link.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { caselessSource } from "./disk.ts";
import { type ReadFlags, readWith } from "./map-files.ts";

interface ImportFlags extends ReadFlags {
  server: string;
  name?: string;
}

export async function importMaps(files: string[], flags: ImportFlags): Promise<void> {
  const place = placeAt(flags.server), root = dirname(resolve(files[0]));
  const paths = files.map((file) => relative(root, resolve(file)));
  let maps = await readWith(flags, (options) => readProject(paths, caselessSource(root), options));
  if (flags.level !== undefined) maps = [pickLevel(maps, files[0], flags.level)];
  if (flags.name && maps.length === 1) {
    const [{ snapshot, images }] = maps, settings = { ...snapshot.settings, name: flags.name };
    maps = [{ images, snapshot: { ...snapshot, settings } }];
  }
  const name = flags.name ?? (files.length === 1 ? stemOf(files[0]) : basename(root));
  const made = await uploadMaps(place, maps, name || "Imported maps");
  const links = linksOf(made, place.server);
  console.error(
    maps.length === 1 ? "Imported the map." : `Imported ${maps.length} maps as a project.`,
  );
  for (const role of ["owner", "edit", "view"] as const) {
    if (links[role]) console.log(`${role}: ${links[role]}`);
  }
}

/** A server and its key, or a project to add to. */
function placeAt(address: string): Access {
  if (findLink(address)?.kind === "project") return parseLink(address);
  const server = serverOf(address), secret = findKey(address) ?? Deno.env.get("GROUT_KEY");
  if (secret) return { server, secret };
  throw new GroutError(
    "Making a map takes the server's key. Set GROUT_KEY, or give the whole URL that the server printed.",
  );
}
