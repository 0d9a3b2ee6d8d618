// Which tiles a terrain has for each neighbourhood.
import { RotateCcw, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { casesOf, layoutOf, type Variant } from "../../../shared/autotile/cases.ts";
import { INDEX_BITS } from "../../../shared/map/cells/cell.ts";
import type { Terrain, Tileset } from "../../../shared/map/records/schemas.ts";
import { tileIdAt, tilePlace } from "../../../shared/map/tile-geometry.ts";
import { TileIcon } from "../../canvas/icons.tsx";
import { Button, IconButton } from "../../controls/button.tsx";
import { NumberField, Segmented } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";
import { type Mark, SheetView } from "../sheet/sheet-view.tsx";
import { maskInWords, Neighbourhood } from "./neighbourhood.tsx";
import { drawnCases, neededMasks, setVariants } from "./terrain-edits.ts";

interface Props {
  editor: Editor;
  terrain: Terrain;
  tileset: Tileset;
}

interface VariantProps extends Props {
  variants: readonly Variant[];
  onCommit(variants: readonly Variant[]): void;
}

function Variants({ editor, tileset, variants, onCommit }: VariantProps): JSX.Element {
  const total = variants.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <ul class="variants" aria-label="Variants">
      {variants.map((variant, nth) => (
        <li key={nth} class="row">
          <TileIcon editor={editor} tileset={tileset} data={variant.data} size={28} />
          {variants.length > 1 && (
            <>
              <NumberField
                bare
                label={`Weight of tile ${variant.data & INDEX_BITS}`}
                value={variant.weight}
                min={0}
                max={1e6}
                onCommit={(weight) => onCommit(variants.with(nth, { ...variant, weight }))}
              />
              <span class="muted">{Math.round(100 * variant.weight / (total || 1))}%</span>
              <IconButton
                icon={X}
                label={`Remove tile ${variant.data & INDEX_BITS}`}
                onClick={() => onCommit(variants.toSpliced(nth, 1))}
              />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

function TilePicker(
  { editor, tileset, variants, onPick }: Omit<VariantProps, "onCommit"> & {
    onPick(id: number): void;
  },
): JSX.Element {
  if (!tileset.image) {
    return (
      <div class="loose-tiles" role="group" aria-label="Tiles">
        {tileset.tiles.filter(({ image }) => image).map(({ id }) => (
          <button
            key={id}
            type="button"
            aria-label={`Tile ${id}`}
            onClick={() => onPick(id)}
          >
            <TileIcon editor={editor} tileset={tileset} data={id} size={32} />
          </button>
        ))}
      </div>
    );
  }
  const marks = variants.flatMap(({ data }): Mark[] => {
    const place = tilePlace(tileset, data & INDEX_BITS);
    if (!place) return [];
    return [{ kind: "chosen", tiles: { x: place.column, y: place.row, width: 1, height: 1 } }];
  });
  return (
    <SheetView
      images={editor.map.images}
      tileset={tileset}
      marks={marks}
      width={680}
      height={200}
      onTile={(column, row) => onPick(tileIdAt(tileset, column, row))}
    >
      Choose a neighbourhood above, then click its tile here.
    </SheetView>
  );
}

export function CaseEditor(props: Props): JSX.Element {
  const { editor, terrain, tileset } = props, view = editor.view.value;
  const { kind, frames } = layoutOf(terrain), masks = neededMasks(terrain);
  const drawn = drawnCases(view, terrain), shown = casesOf(terrain, tileset);
  const missing = masks.filter((mask) => !drawn.has(mask));
  const [wanted, setMask] = useState(missing[0] ?? masks.at(-1)!),
    [adds, setAdds] = useState(false);
  const mask = masks.includes(wanted) ? wanted : masks[0], variants = drawn.get(mask) ?? [];
  const commit = (changed: readonly Variant[]) => setVariants(editor.map, terrain, mask, changed);

  function pick(data: number): void {
    if (adds && variants.some((variant) => variant.data === data)) return;
    commit([...adds ? variants : [], { data, weight: 1 }]);
    // Filling a set in is then one click a tile.
    if (variants.length === 0) setMask(missing.find((other) => other > mask) ?? missing[0]);
  }

  return (
    <div class="stack">
      {missing.length > 0 && (
        <p class="notice warning" role="status">
          {missing.length} of {masks.length} neighbourhoods {missing.length === 1 ? "has" : "have"}
          {" "}
          no tile{drawn.size > 0 ? ", so the nearest one stands in" : ""}.
        </p>
      )}
      <div class="cases" role="group" aria-label="Neighbourhoods">
        {masks.map((each) => {
          const count = drawn.get(each)?.length ?? 0, tile = shown.get(each)?.variants[0];
          const note = count === 0 ? " (missing)" : count > 1 ? ` (${count} variants)` : "";
          const label = maskInWords(kind, each) + note;
          return (
            <button
              key={each}
              type="button"
              class={count === 0 ? "case missing" : "case"}
              aria-label={label}
              aria-pressed={each === mask}
              data-tip={label}
              data-variants={count > 1 ? count : undefined}
              onClick={() => setMask(each)}
            >
              <Neighbourhood
                kind={kind}
                mask={each}
                isIsometric={view.settings.orientation === "isometric"}
              />
              {tile && <TileIcon editor={editor} tileset={tileset} data={tile.data} size={32} />}
            </button>
          );
        })}
      </div>
      <div class="row">
        <strong class="grow clipped">{maskInWords(kind, mask)}</strong>
        {terrain.cases.some((own) => own.mask === mask) && (
          <Button
            kind="quiet"
            icon={RotateCcw}
            onClick={() => commit([])}
          >
            {frames.includes(mask) ? "Reset" : "Clear"}
          </Button>
        )}
        <Segmented
          bare
          label="What a click on the sheet does"
          value={adds}
          options={[{ value: false, label: "Set tile" }, { value: true, label: "Add variant" }]}
          onCommit={setAdds}
        />
      </div>
      <Variants {...props} variants={variants} onCommit={commit} />
      <TilePicker {...props} variants={variants} onPick={pick} />
    </div>
  );
}
