import { Library } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Id } from "../../../shared/map/id.ts";
import type { Property } from "../../../shared/map/records/fields.ts";
import { TextField } from "../../controls/fields.tsx";
import { MenuButton } from "../../controls/menu.tsx";
import { Section } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { type ArtKind, canEditArt, isShared } from "../art.ts";
import { changeArt, renameArt } from "../change-art.ts";
import { artMenu } from "../palette/art-actions.ts";
import { PropertiesSection } from "../properties/properties-section.tsx";

interface Props {
  editor: Editor;
  kind: ArtKind;
  record: { id: Id; name: string; properties: Property[] };
  children: ComponentChildren;
}

/** Says when art is the project's, and disables what it holds unless my link may edit that. */
export function SharedArtGuard({ editor, kind, record, children }: Props): JSX.Element {
  const editable = canEditArt(editor, kind, record.id);
  return (
    <fieldset disabled={!editable}>
      {isShared(editor, kind, record.id) && (
        <p class="notice row shared-art">
          <Library />
          {editable
            ? "Shared with the project: a change here reaches every map."
            : "Shared with the project. Changing it takes a project link."}
        </p>
      )}
      {children}
    </fieldset>
  );
}

/** What the inspectors of a tileset, a terrain and an object type have in common. */
export function ArtFrame(props: Props & { title: string }): JSX.Element {
  const { editor, kind, record, title } = props;
  return (
    <SharedArtGuard {...props}>
      <Section
        title={title}
        actions={
          <MenuButton
            label={`${title} actions`}
            entries={() => artMenu(editor, kind, record)}
          />
        }
      >
        <TextField
          label="Name"
          value={record.name}
          onCommit={(name) => renameArt(editor, kind, record.id, name)}
        />
        {props.children}
      </Section>
      <PropertiesSection
        editor={editor}
        definesFields={kind === "objectTypes"}
        properties={record.properties}
        onChange={(change) =>
          changeArt(editor, kind as Exclude<ArtKind, "brushes">, record.id, (now) => ({
            properties: change(now.properties),
          }))}
      />
    </SharedArtGuard>
  );
}
