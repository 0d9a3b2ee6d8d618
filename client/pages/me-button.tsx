import type { JSX } from "preact";
import { Avatar } from "../controls/avatar.tsx";
import { attempt } from "../controls/toast.tsx";
import { me } from "../me.ts";

export function MeButton(): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label="Your name, colour and theme"
      onClick={() => attempt(async () => (await import("../later.ts")).openMeDialog())}
    >
      <Avatar {...me.value} />
    </button>
  );
}
