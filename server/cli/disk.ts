// Map files on this machine's disk.
import { basename, dirname, join, resolve } from "pathe";
import { GroutError, messageOf } from "../../shared/error.ts";
import type { Files, FileSource } from "../../shared/formats/format.ts";
import { sameBytes } from "../../shared/formats/output.ts";
import { pathKey, tooLarge } from "../../shared/formats/sources.ts";
import { LIMITS } from "../../shared/limits.ts";

/** Left to find the current folder itself, `resolve` would load all of Node's `process`. */
function pathIn(root: string, path: string): string {
  return resolve(Deno.cwd(), root, path);
}

/** Undefined where nothing can be found at a path, however odd a map has made it. */
function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

export function readFile(path: string): Uint8Array | undefined {
  const info = statOf(path);
  if (!info?.isFile) return undefined;
  if (info.size > LIMITS.fileBytes) throw tooLarge(path);
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    throw new GroutError(`${basename(path)} cannot be read: ${messageOf(error)}`);
  }
}

/** Opening a network share that a map names would hand this user's Windows login to its host. */
const isShare = (path: string) => /^[/\\]{2}/.test(path);

export function folderSource(root: string): FileSource {
  return {
    read: (path) => Promise.try(() => isShare(path) ? undefined : readFile(pathIn(root, path))),
    async list(folder) {
      const entries = await Array.fromAsync(Deno.readDir(pathIn(root, folder))).catch(() => []);
      return entries.map(({ name }) => name).sort();
    },
  };
}

const MAX_PATH = 1024;

/** For reading maps. One made on Windows or macOS may spell a path in another case. */
export function caselessSource(root: string): FileSource {
  const exact = folderSource(root);
  async function spelt(path: string): Promise<string> {
    if (dirname(path) === path || statOf(pathIn(root, path))) return path;
    const folder = await spelt(dirname(path)), name = basename(path), key = pathKey(name);
    return join(folder, (await exact.list(folder)).find((it) => pathKey(it) === key) ?? name);
  }
  return {
    read: async (path) =>
      await exact.read(isShare(path) || path.length > MAX_PATH ? path : await spelt(path)),
    list: exact.list,
  };
}

/**
 * Writes files under a folder, and returns the paths of those that changed. Each appears whole or
 * not at all, none before all are ready, and the first, the map's own, last.
 */
export function writeFiles(root: string, files: Files): string[] {
  const staged: { name: string; path: string; temporary: string }[] = [];
  let current = root;
  try {
    for (const [name, bytes] of files) {
      const wanted = current = pathIn(root, name), old = statOf(wanted);
      if (old && !old.isFile) throw new Error("it is not a file");
      if (old?.size === bytes.length && sameBytes(Deno.readFileSync(wanted), bytes)) continue;
      // Renaming onto a symbolic link would replace the link.
      const path = old ? Deno.realPathSync(wanted) : wanted;
      const temporary = `${dirname(path)}/.grout-${Deno.pid}-${staged.length}.tmp`;
      Deno.mkdirSync(dirname(path), { recursive: true });
      staged.push({ name, path, temporary });
      Deno.writeFileSync(temporary, bytes, { mode: old?.mode ?? undefined });
    }
    for (const { path, temporary } of staged.toReversed()) {
      Deno.renameSync(temporary, current = path);
    }
    return staged.map(({ name }) => name);
  } catch (error) {
    for (const { temporary } of staged) if (statOf(temporary)) Deno.removeSync(temporary);
    throw new GroutError(`${current} cannot be written: ${messageOf(error)}`);
  }
}
