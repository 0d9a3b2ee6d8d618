// XML as a plain tree.
import { SaxesParser } from "saxes";
import { GroutError, messageOf } from "../../error.ts";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** Of its `<tile gid>` children, which would be too many as elements. */
  gids?: number[];
}

const MAX_DEPTH = 200;

export function parseXml(text: string): XmlElement {
  const top: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [top], parser = new SaxesParser({ position: false, xmlns: false });
  const addText = (text: string) => void (open.at(-1)!.text += text);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY")) {
      throw new GroutError("It declares XML entities, which Tiled never writes. None is expanded.");
    }
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length > MAX_DEPTH) throw new GroutError(`It is nested over ${MAX_DEPTH} deep.`);
    const parent = open.at(-1)!;
    if (name === "tile" && (parent.name === "data" || parent.name === "chunk")) {
      (parent.gids ??= []).push(Number(attributes.gid ?? 0));
      return void open.push(parent);
    }
    const element = { name, attributes: { ...attributes }, children: [], text: "" };
    parent.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => void open.pop());
  try {
    let done = text.search(/\S|$/);
    // The parser takes text a character at a time, so cell data, which is most of a file, skips it.
    for (const { index, 0: tag } of text.matchAll(/<(?:data|chunk)\s[^<>]*>/g)) {
      parser.write(text.slice(done, index));
      const depth = open.length, start = done = index + tag.length;
      parser.write(tag);
      const cells = text.slice(start, Math.max(start, text.indexOf("<", start)));
      if (open.length === depth || cells.includes("&")) continue;
      addText(cells);
      done += cells.length;
    }
    parser.write(text.slice(done)).close();
  } catch (error) {
    if (error instanceof GroutError) throw error;
    throw new GroutError(`It is not valid XML, or is cut short: ${messageOf(error).slice(0, 200)}`);
  }
  return top.children[0];
}
