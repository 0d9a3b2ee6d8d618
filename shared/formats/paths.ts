// Paths within a `FileSource`, and names that are safe on every system.
import { basename, dirname, extname, isAbsolute, join, normalize, relative } from "pathe";

/** The path that a file means when it names another. Backslashes count as slashes. */
export function resolvePath(file: string, named: string): string {
  return isAbsolute(normalize(named)) ? normalize(named) : join(dirname(file), named);
}

/** How a file names another: the reverse of `resolvePath`. */
export function relativePath(file: string, path: string): string {
  if (isAbsolute(path)) return path;
  // Rooted deep enough that no leading `..` is lost.
  const root = "/" + "\0/".repeat(file.split("/").length + path.split("/").length);
  return relative(join(root, dirname(file)), join(root, path));
}

/** A file's name without its folder and extension. */
export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** Leaves room for a suffix within the 255 bytes that file systems allow. */
const MAX_NAME_CHARACTERS = 56;

/** Any text as the name of one file, without its extension. */
export function safeName(name: string, fallback = "map"): string {
  const safe = [...name.toWellFormed().replace(/[\p{Cc}<>:"/\\|?*]/gu, "_")]
    .slice(0, MAX_NAME_CHARACTERS).join("").replace(/^[. ]+|[. ]+$/g, "");
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(safe) ? `_${safe}` : safe || fallback;
}

/** Whether a path stays within its folder, reaches no hidden file, and suits every system. */
export function isSafePath(path: string): boolean {
  const parts = path.split("/");
  const isSafe = (part: string) =>
    /^[^.\p{Cc}<>:"\\|?*][^\p{Cc}<>:"\\|?*]*$/u.test(part) && !/[. ]$/.test(part) &&
    !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part) &&
    new TextEncoder().encode(part).length <= 240;
  return parts.length <= 32 && parts.every(isSafe);
}

/** Gives out each name once, whatever its case: `a`, `a-2`, `a-3`. */
export function uniqueNames(separator = "-"): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const key = name.toLowerCase();
    let unique = name, count = counts.get(key) ?? 1;
    while (counts.has(unique.toLowerCase())) unique = `${name}${separator}${++count}`;
    counts.set(unique.toLowerCase(), 1).set(key, count);
    return unique;
  };
}
