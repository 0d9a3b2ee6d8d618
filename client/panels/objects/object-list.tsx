import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Id } from "../../../shared/map/id.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import { Button } from "../../controls/button.tsx";
import { Dialog, openDialog } from "../../controls/dialog.tsx";
import { LongList } from "../../controls/long-list.tsx";
import { matches, SearchField } from "../../controls/search-field.tsx";
import { Empty } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { usePart } from "../use-part.ts";
import { objectLabel, SHAPES } from "./shapes.ts";

/** Every object of the map, topmost first, with a search. */
export function ObjectList(
  { editor, selected, onChoose }: {
    editor: Editor;
    selected: readonly Id[];
    onChoose(object: MapObject, event: MouseEvent): void;
  },
): JSX.Element {
  const objects = usePart(editor, "objects"), layers = usePart(editor, "layers");
  const [search, setSearch] = useState("");
  const found = useMemo(
    () =>
      objects.filter((object) =>
        !search || matches(`${objectLabel(object)} ${object.type}`, search)
      )
        .reverse(),
    [objects, search],
  );
  if (objects.length === 0) {
    return <Empty>No objects yet. Choose a type or the shape tool, then click on the map.</Empty>;
  }

  function row(object: MapObject): JSX.Element {
    const Icon = SHAPES[object.shape].icon;
    return (
      <button
        type="button"
        class="list-row"
        aria-pressed={selected.includes(object.id)}
        onClick={(event) => onChoose(object, event)}
      >
        <Icon />
        <span class="grow clipped">{objectLabel(object)}</span>
        <span class="muted clipped aside">{findById(layers, object.layer)?.name}</span>
      </button>
    );
  }

  return (
    <>
      <SearchField label="Find an object" value={search} onInput={setSearch} />
      {found.length === 0 && <Empty>No object has that name or type.</Empty>}
      <LongList key={search} label="Objects" items={found} row={row} />
    </>
  );
}

/** Resolves with an object's id, 0 for none, or undefined if the user cancels. */
export function pickObject(editor: Editor, property: string): Promise<Id | undefined> {
  return openDialog<Id>((close) => (
    <Dialog
      title={`Object for "${property}"`}
      size="small"
      class="pick-object"
      actions={<Button onClick={() => close(0)}>No object</Button>}
    >
      <ObjectList editor={editor} selected={[]} onChoose={({ id }) => close(id)} />
    </Dialog>
  ));
}
