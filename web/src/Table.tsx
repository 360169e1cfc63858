import { useEffect, useState } from "preact/hooks";
import type { Action, Choice, Picture } from "rules";
import { Board } from "./Board";
import { Choices } from "./Choices";
import { Facts } from "./Facts";
import { type Focus, onHex, withRoute } from "./focus";
import { HexChoices } from "./HexChoices";
import { Log } from "./Log";
import { Panels } from "./Panels";
import { Routes } from "./Routes";
import { type Room, useAnswer, useUntilChange } from "./room";
import { Seats } from "./Seats";
import { type Scene, useScene } from "./scene";
import { Turn } from "./Turn";

export function Table({ room }: { room: Room }) {
  const [revealed, reveal] = useUntilChange<number>(room.version);
  const [at, goTo] = useState<number>();
  const [isWaiting, setWaiting] = useUntilChange<boolean>(room.version);
  const scene = useScene(room, revealed, at);
  // On a phone, the form that began the game has been scrolled to its end.
  useEffect(() => void scrollTo(0, 0), []);
  if (!scene) return null;

  /** The table is busy until it shows what the move has led to. */
  async function change(work: Promise<boolean>) {
    setWaiting(true);
    if (await work) goTo(undefined);
    else setWaiting(false);
  }

  const isBusy = isWaiting === true || scene.room.version !== room.version;
  return <Shown scene={scene} isBusy={isBusy} change={change} reveal={reveal} goTo={goTo} />;
}

interface Props {
  scene: Scene;
  isBusy: boolean;
  change: (work: Promise<boolean>) => void;
  reveal: (player: number) => void;
  goTo: (move: number | undefined) => void;
}

/** The choices that whoever sits at this page can make. */
function ownChoices({ room, screen, at }: Scene): Choice[] {
  if (at !== undefined || room.seat === "none") return [];
  if (room.seat !== "all" || room.pace === "paused") return screen.choices;
  const isBot = (player: number | null) => player !== null && room.bots.includes(player);
  return isBot(screen.status.player) ? [] : screen.choices.filter((choice) => !isBot(choice.player));
}

function Shown({ scene, isBusy, change, reveal, goTo }: Props) {
  const { room, screen, at } = scene;
  const position = `${room.version} ${at} ${scene.viewer}`;
  const [focus, setFocus] = useUntilChange<Focus>(position);
  const [overlay, setOverlay] = useUntilChange<Picture>(position);
  const choices = ownChoices(scene);
  const play = (action: Action, price?: number) => change(room.play(action, price));
  const close = () => setFocus(undefined);

  const drawing = focus?.kind === "routes" ? focus : undefined;
  const runner = drawing && "company" in drawing.choice.action.by ? drawing.choice.action.by.company : undefined;
  const question = drawing && runner && { company: runner, routes: drawing.routes, extend: drawing.extend };
  const { answer: sketch, isFresh } = useAnswer(room, "nextLegs", question);
  const legs = isFresh ? (sketch?.legs ?? []) : [];

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && (focus ? close() : setOverlay(undefined));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  function pickHex(hex: string, heading?: string) {
    if (!drawing) return setFocus(onHex(focus, choices, hex, heading));
    const [only, ...others] = legs.filter((leg) => leg.hex === hex);
    if (!only || drawing.extend === undefined) return;
    setFocus(others.length === 0 ? withRoute(drawing, drawing.extend, only.route) : { ...drawing, hex });
  }

  const heading = focus?.kind === "hex" ? focus.group : undefined;
  const onMap = choices.filter((choice) => heading === undefined || choice.group === heading);
  return (
    <main aria-busy={isBusy}>
      <Board
        scene={scene}
        overlay={overlay}
        closeOverlay={() => setOverlay(undefined)}
        open={drawing ? legs.map((leg) => leg.hex) : onMap.flatMap((choice) => choice.hex ?? [])}
        focus={focus}
        pickHex={pickHex}
        pickTile={(tile) => setFocus({ kind: "tile", tile })}
      />
      <Turn scene={scene} undo={() => change(room.undo())} reveal={reveal} goTo={goTo}>
        {focus?.kind === "hex" ? (
          <HexChoices
            scene={scene}
            hex={focus.hex}
            choices={onMap.filter((choice) => choice.hex === focus.hex)}
            trial={focus.choice}
            tryOut={(choice) => setFocus({ ...focus, choice })}
            turn={() => pickHex(focus.hex)}
            play={play}
            close={close}
          />
        ) : focus?.kind === "tile" ? (
          <div class="choices">
            <Facts scene={scene} subject={`tile/${focus.tile}`} withUpgrades />
            <div class="row">
              <button type="button" onClick={close}>
                Back
              </button>
            </div>
          </div>
        ) : drawing ? (
          <Routes drawing={drawing} sketch={sketch} isFresh={isFresh} draw={setFocus} play={play} />
        ) : (
          <Choices key={position} screen={screen} choices={choices} play={play} pickHex={pickHex} focus={setFocus} />
        )}
      </Turn>
      <section class="holdings" aria-label="Holdings">
        <Panels
          screen={screen}
          choices={choices}
          open={focus?.kind === "spot" ? focus.spot : undefined}
          openSpot={(spot) => setFocus(spot && { kind: "spot", spot })}
          play={play}
          show={setOverlay}
        />
        <Seats scene={scene} play={play} />
      </section>
      <Log lines={scene.log} at={at} goTo={goTo} />
    </main>
  );
}
