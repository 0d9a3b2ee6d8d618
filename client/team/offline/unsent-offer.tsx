import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../controls/button.tsx";
import type { KeptMap } from "./kept-map.ts";
import { askToDiscard, downloadCopy } from "./rescue.ts";

/** With these statuses the server refuses the edits themselves, whatever the link. */
const BAD_EDITS = [400, 413];

function outlookOf({ map, status }: KeptMap): string {
  if (status.value.reason !== map.status.reason) {
    return "This browser cannot store them, so download them before you close this tab.";
  }
  return BAD_EDITS.includes(map.refusal!.status)
    ? "To go on editing in this browser, download them and then discard them."
    : "They stay in this browser, and merge when you open the map with a link that edits it.";
}

/** For the page that says why a link was refused. */
export function UnsentOffer(
  { kept, onDiscard }: { kept: KeptMap; onDiscard(): void },
): JSX.Element | null {
  if (kept.unsentSince.value === undefined) return null;

  async function discard(): Promise<void> {
    if (!await askToDiscard()) return;
    await kept.discard();
    onDiscard();
  }

  return (
    <section class="unsent-offer stack" aria-label="Unsent edits">
      <p>
        <strong>Some of your edits did not reach the server.</strong> {outlookOf(kept)}
      </p>
      <div class="row">
        <Button kind="primary" icon={Download} onClick={() => downloadCopy(kept.key, kept)}>
          Download my copy
        </Button>
        <Button onClick={discard}>Discard my edits…</Button>
      </div>
    </section>
  );
}
