import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Point } from "../../../shared/map/rect.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { formatLink, type Link } from "../../../shared/sync/link.ts";
import type { Editor } from "../../editor.ts";
import { me } from "../../me.ts";
import { UnsentOffer } from "../../team/offline/unsent-offer.tsx";
import { navigate } from "../address.tsx";
import { FailurePage, LoadingPage } from "../message-page.tsx";
import { OpenMap } from "./open-map.ts";
import { Workspace } from "./workspace.tsx";

/** How large a cell is, in CSS pixels, when a link points at it. */
const CELL_ON_SCREEN = 32;

export function MapPage({ link }: { link: Link }): JSX.Element {
  const [opening, reopen] = useState({});
  const open = useMemo(() => new OpenMap(link), [opening]), { map } = open;
  const editor = open.editor.value, { state } = open.status.value;

  useEffect(() => {
    map.outdated.on(() => reopen({}));
    return () => void open.close();
  }, [open]);

  // For scripts in the browser's console.
  useLayoutEffect(() => void Object.assign(globalThis, { grout: editor }), [editor]);

  useLayoutEffect(() => {
    if (!editor || !link.at) return;
    goTo(editor, link.at);
    // A reload then returns to where I have moved since.
    navigate(formatLink({ ...link, at: undefined }), "replaceState");
  }, [editor, link.at]);

  if (state === "refused") {
    return (
      <FailurePage kind="map" error={map.refusal}>
        <UnsentOffer kept={open.kept} onDiscard={() => reopen({})} />
      </FailurePage>
    );
  }
  if (editor) return <Workspace key={map.doc.clientID} editor={editor} status={open.status} />;
  if (!open.failure.value) return <LoadingPage />;
  return (
    <FailurePage kind="map" error={open.failure.value}>
      <p>It opens by itself as soon as the server answers.</p>
    </FailurePage>
  );
}

function goTo({ map, camera, display }: Editor, { x, y }: Point): void {
  const centre = { x: x + 0.5, y: y + 0.5 };
  const zoom = Math.max(1, Math.round(CELL_ON_SCREEN / map.settings.tileWidth));
  camera.moveTo({ ...projectionOf(map.view).fromCells(centre.x, centre.y), zoom });
  display.ping(centre, me.value.colour);
}
