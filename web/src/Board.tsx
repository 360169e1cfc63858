import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Choice, Picture } from "rules";
import { Svg } from "./Svg";
import type { Sitting } from "./sitting";

const ZOOMS = [1, 1.5, 2.25, 3.5];

interface Props {
  sitting: Sitting;
  pictures: Picture[];
  /** A picture to show in place of the others. */
  overlay: Picture | undefined;
  closeOverlay: () => void;
  /** The hexes on which something can be done. */
  open: string[];
  focus: { hex: string; choice: Choice | undefined } | undefined;
  pickHex: (hex: string) => void;
}

export function Board({ sitting, pictures, overlay, closeOverlay, open, focus, pickHex }: Props) {
  const [chosenTab, setTab] = useState(0);
  const [zoom, setZoom] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const tab = focus ? 0 : chosenTab;
  const picture = ((focus ? undefined : overlay) ?? pictures[tab])?.id ?? "map";
  const after = focus?.choice?.action;
  const svg = useMemo(() => sitting.game.draw({ picture, after }), [sitting, picture, after]);

  useLayoutEffect(() => {
    for (const hex of box.current?.querySelectorAll<SVGElement>("[data-hex]") ?? []) {
      const id = hex.dataset.hex ?? "";
      hex.classList.toggle("open", open.includes(id));
      hex.classList.toggle("focus", focus?.hex === id);
      hex.onclick = () => pickHex(id);
    }
  });

  useLayoutEffect(() => {
    const hex = box.current?.querySelector(".focus") ?? (zoom > 0 ? box.current?.querySelector(".open") : undefined);
    const shown = hex ?? (overlay ? box.current?.querySelector(".route") : undefined);
    shown?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focus?.hex, zoom, overlay]);

  return (
    <section class="board" aria-label="Board">
      <div class="tabs">
        {pictures.map(({ name }, place) => (
          <button
            key={name}
            type="button"
            aria-pressed={!overlay && place === tab}
            onClick={() => {
              setTab(place);
              closeOverlay();
            }}
          >
            {name}
          </button>
        ))}
        {overlay && (
          <button type="button" aria-pressed onClick={closeOverlay}>
            {overlay.name} ×
          </button>
        )}
        <span />
        <button
          type="button"
          aria-label="Zoom out"
          data-repeats
          disabled={zoom === 0}
          onClick={() => setZoom(zoom - 1)}
        >
          −
        </button>
        <button
          type="button"
          aria-label="Zoom in"
          data-repeats
          disabled={zoom + 1 === ZOOMS.length}
          onClick={() => setZoom(zoom + 1)}
        >
          +
        </button>
      </div>
      <div class="window" style={{ "--zoom": ZOOMS[zoom] }}>
        <Svg svg={svg} box={box} />
      </div>
    </section>
  );
}
