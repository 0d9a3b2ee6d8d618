// The sample island for the chosen layout, and the runners-up.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Guess } from "../../../shared/autotile/recognise.ts";
import { GroutError } from "../../../shared/error.ts";
import type { Settings, Tileset } from "../../../shared/map/records/schemas.ts";
import { Island, mapWith } from "./island.tsx";
import { layoutTitle } from "./layout-fields.tsx";
import { cellsFor } from "./map-fit.ts";
import type { Choice, SheetDraft } from "./sheet-draft.ts";

interface Props {
  draft: SheetDraft;
  settings: Settings;
}

const RUNNERS_UP = 4;

function ChoiceIsland(
  { draft, settings, sheet, choice, ...picture }: Props & {
    sheet: Tileset;
    choice: Choice;
    width: number;
    height: number;
    label?: string;
  },
): JSX.Element {
  const map = useMemo(
    () => mapWith(sheet, choice, cellsFor(settings, sheet, choice.isIsometric)),
    [sheet, choice],
  );
  if (map instanceof GroutError) return <p class="island words">{map.message}</p>;
  return <Island map={map} terrain={map.terrains[0]} images={draft.images} {...picture} />;
}

function GuessButton({ guess, ...props }: Props & { guess: Guess }): JSX.Element {
  const { draft } = props, title = layoutTitle(guess.layout);
  const sheet = useMemo(() => draft.cutAs(draft.cuttingFor(guess)), [guess]);
  return (
    <button
      type="button"
      class="guess"
      aria-pressed={draft.choice.value?.layout === guess.layout}
      data-tip={`${title}, tiles of ${guess.tileWidth} × ${guess.tileHeight}`}
      onClick={() => draft.choose(guess)}
    >
      <ChoiceIsland {...props} sheet={sheet} choice={guess} width={80} height={48} />
      <span>{title}</span>
    </button>
  );
}

function withoutChoice(draft: SheetDraft): string {
  const sheet = draft.tileset.value, recognition = draft.recognition.value;
  if (sheet instanceof GroutError) return sheet.message;
  if (!recognition) return "Looking at the tiles…";
  if (recognition.best) return "Drag a box round another block, or click one that is outlined.";
  return draft.box.value
    ? "No layout fits what is in this box. Drag another, or choose a layout below."
    : "No layout fits this sheet. Drag a box round one terrain's tiles, choose a layout below, " +
      "or add it as plain tiles.";
}

export function Guesses(props: Props): JSX.Element {
  const { draft } = props, sheet = draft.tileset.value, choice = draft.choice.value;
  const guesses = draft.guesses.slice(0, RUNNERS_UP);
  return (
    <>
      {choice && !(sheet instanceof GroutError)
        ? (
          <ChoiceIsland
            {...{ ...props, sheet, choice }}
            width={340}
            height={204}
            label={`A sample island in the layout ${layoutTitle(choice.layout)}`}
          />
        )
        : <p class="island words" role="status">{withoutChoice(draft)}</p>}
      <div class="guesses" role="group" aria-label="Guesses, best first">
        {guesses.map((guess) => <GuessButton key={guess.layout} {...props} guess={guess} />)}
      </div>
    </>
  );
}
