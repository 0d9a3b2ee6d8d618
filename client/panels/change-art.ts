import { GroutError } from "../../shared/error.ts";
import { followingWrites } from "../../shared/map/edits/object-types.ts";
import type { Id } from "../../shared/map/id.ts";
import type { Collection } from "../../shared/map/records/collection.ts";
import type { RecordOf } from "../../shared/map/records/record.ts";
import type { Editor } from "../editor.ts";
import { writeRecords } from "../tools/write.ts";
import type { ArtKind } from "./art.ts";

/** A function is given the record as it is now, which a teammate may have changed since it was drawn. */
export function changeArt<Kind extends ArtKind>(
  editor: Editor,
  kind: Kind,
  id: Id,
  changes: Partial<RecordOf<Kind>> | ((now: RecordOf<Kind>) => Partial<RecordOf<Kind>>),
): void {
  const { map } = editor;
  const records = map.records[kind] as unknown as Collection<RecordOf<Kind>, RecordOf<Kind>>;
  const now = records.get(id);
  if (!now) return;
  const update = () => records.update(id, typeof changes === "function" ? changes(now) : changes);
  if (kind !== "objectTypes") return void update();
  writeRecords(editor, () => {
    const types = map.records.objectTypes.all;
    update();
    return followingWrites(map, types);
  });
}

/** Objects know their type by name, so no two types may have the same. */
export function renameArt(editor: Editor, kind: ArtKind, id: Id, name: string): void {
  const isTaken = editor.map.view.objectTypes.some((type) => type.id !== id && type.name === name);
  if (kind === "objectTypes" && isTaken) {
    throw new GroutError(`There is already an object type called "${name}".`);
  }
  if (kind === "objectTypes" && !name) throw new GroutError("An object type needs a name.");
  changeArt(editor, kind, id, { name });
}
