import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "rules";
import { Facts } from "./Facts";
import type { Focus } from "./focus";
import { type Room, useAnswer } from "./room";
import { Svg } from "./Svg";
import type { Scene } from "./scene";

const ZOOMS = [1, 1.5, 2.25, 3.5];

interface Props {
  scene: Scene;
  /** A picture to show in place of the others. */
  overlay: Picture | undefined;
  closeOverlay: () => void;
  /** The hexes on which something can be done. */
  open: string[];
  focus: Focus | undefined;
  pickHex: (hex: string) => void;
  pickTile: (tile: string) => void;
}

export function Board({ scene, overlay, closeOverlay, open, focus, pickHex, pickTile }: Props) {
  const { room, screen, at } = scene;
  const [chosenTab, setTab] = useState(0);
  const [zoom, setZoom] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const needsMap = focus?.kind === "hex" || focus?.kind === "routes";
  const tab = needsMap ? 0 : chosenTab;
  const showsRules = tab === screen.pictures.length && !overlay;
  const picture = ((needsMap ? undefined : overlay) ?? screen.pictures[tab])?.id ?? "map";
  const focused = focus?.kind === "hex" ? focus : undefined;
  const routes = focus?.kind === "routes" ? focus.routes : undefined;

  // Only the host may have the map drawn as it would be after a move. For the others, the piece is laid over it.
  const trial = focused?.choice;
  const after = room.seat === "all" ? trial?.action : undefined;
  const { answer: plain } = useAnswer(room, "draw", { picture, after, at });
  const { answer: routed } = useAnswer(room, "drawRoutes", routes && { routes });
  const { answer: piece } = useAnswer(room, "draw", !after && trial?.piece ? { picture: trial.piece } : undefined);

  useLayoutEffect(() => {
    for (const hex of box.current?.querySelectorAll<SVGElement>("[data-hex]") ?? []) {
      const id = hex.dataset.hex ?? "";
      hex.classList.toggle("open", open.includes(id));
      hex.classList.toggle("focus", focused?.hex === id);
      hex.onclick = () => pickHex(id);
    }
    for (const tile of box.current?.querySelectorAll<SVGElement>("[data-tile]") ?? []) {
      tile.onclick = () => pickTile(tile.dataset.tile ?? "");
    }
    const hex = box.current?.querySelector<SVGGraphicsElement>(".focus");
    return hex && piece ? layOver(hex, piece) : undefined;
  });

  useLayoutEffect(() => {
    const hex = box.current?.querySelector(".focus") ?? (zoom > 0 ? box.current?.querySelector(".open") : undefined);
    const shown = hex ?? (overlay ? box.current?.querySelector(".route") : undefined);
    shown?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focused?.hex, zoom, overlay]);

  return (
    <section class="board" aria-label="Board">
      <div class="tabs">
        {[...screen.pictures.map(({ name }) => name), "Rules"].map((name, place) => (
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
      {showsRules ? (
        <Rules room={room} />
      ) : (
        <div class="window" style={{ "--zoom": ZOOMS[zoom] }}>
          <Svg svg={routed ?? plain ?? ""} box={box} />
        </div>
      )}
      {!showsRules && !routes && <Facts scene={scene} subject={picture} />}
    </section>
  );
}

/** Puts the picture of a piece on a hex of the map, which is drawn to the same scale. Gives a way to take it off. */
function layOver(hex: SVGGraphicsElement, svg: string): () => void {
  const piece = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement as Element as SVGSVGElement;
  const [under, { width, height }] = [hex.getBBox(), piece.viewBox.baseVal];
  const place = { x: under.x + (under.width - width) / 2, y: under.y + (under.height - height) / 2, width, height };
  for (const [name, value] of Object.entries(place)) piece.setAttribute(name, String(value));
  piece.querySelector(":scope > rect")?.remove();
  piece.classList.add("trial");
  hex.before(piece);
  return () => piece.remove();
}

function Rules({ room }: { room: Room }) {
  const [page, setPage] = useState("");
  useEffect(() => {
    // Links within the sheet would otherwise lead to the address of the table.
    const keepingLinks = (text: string) => text.replaceAll('<a href="#', '<a href="about:srcdoc#');
    room.rules().then(
      (text) => setPage(keepingLinks(text)),
      () => setPage("There is no rules sheet."),
    );
  }, [room.history]);
  // Chromium can drop a page that is given to a frame while its first, empty one is still loading.
  return page ? <iframe title="The rules" sandbox="" srcdoc={page} /> : null;
}
