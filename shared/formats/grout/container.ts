// A .grout file's header and sections. docs/grout-format.md specifies them.
import { GroutError } from "../../error.ts";
import { crc32 } from "../../picture/png/crc32.ts";
import { decodeText, encodeText } from "../text.ts";
import { ByteReader, ByteWriter, damaged } from "./bytes.ts";

/** As in PNG, the line end shows when a file was handled as text. */
const SIGNATURE = "GROUT\r\n\x1a";
const VERSION = 1;
const HEADER_BYTES = 20;

export function writeContainer(writeSections: (out: ByteWriter) => void): Uint8Array {
  const out = new ByteWriter();
  out.words(new Uint32Array(HEADER_BYTES / 4));
  writeSections(out);
  const bytes = out.finish(), header = new ByteWriter();
  header.ints(VERSION, bytes.length, crc32(bytes.subarray(HEADER_BYTES)));
  bytes.set(encodeText(SIGNATURE));
  bytes.set(header.finish(), SIGNATURE.length);
  return bytes;
}

export function* readContainer(bytes: Uint8Array): Generator<[tag: string, body: ByteReader]> {
  checkHeader(bytes);
  const file = new ByteReader(bytes.subarray(HEADER_BYTES), "its last section");
  while (!file.isDone) {
    const tag = decodeText(file.bytes(4));
    yield [tag, new ByteReader(file.bytes(file.uint()), `its ${tag} section`)];
  }
}

function checkHeader(bytes: Uint8Array): void {
  const start = decodeText(bytes.subarray(0, SIGNATURE.length));
  if (!SIGNATURE.startsWith(start)) {
    if (!/^GROUT[\r\n]/.test(start)) throw new GroutError("This is not a Grout map file.");
    throw damaged("its line ends were changed. Have git and FTP treat .grout files as binary");
  }
  if (bytes.length < HEADER_BYTES) throw damaged("it is cut short within its header");
  const header = new ByteReader(bytes.subarray(SIGNATURE.length), "its header");
  const version = header.uint(), length = header.uint(), checksum = header.uint();
  if (version > VERSION) {
    throw new GroutError(
      `The file is in version ${version} of the format, and this Grout reads version ${VERSION}. ` +
        "Open it with a newer Grout.",
    );
  }
  if (version < VERSION) throw damaged(`there is no version ${version} of the format`);
  if (bytes.length < length) {
    throw damaged(`it is cut short, at ${bytes.length} of ${length} bytes`);
  }
  if (bytes.length > length) {
    throw damaged(`it has ${bytes.length} bytes, and should have ${length}`);
  }
  if (crc32(bytes.subarray(HEADER_BYTES)) !== checksum) {
    throw damaged("its checksum does not match its contents");
  }
}
