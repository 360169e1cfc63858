import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  undo: () => void;
  reveal: (player: number) => void;
  goTo: (move: number | undefined) => void;
  /** The choices. */
  children: ComponentChildren;
}

/** Who must decide what, and why. */
export function Turn({ scene, undo, reveal, goTo, children }: Props) {
  const { room, screen, at, viewer } = scene;
  const { status, players } = screen;
  const turn = status.player;
  const isBotsTurn = turn !== null && room.bots.includes(turn) && at === undefined;
  const isOwnTurn = turn === room.seat && at === undefined;
  const box = useRef<HTMLElement>(null);
  const prompt = useRef<HTMLHeadingElement>(null);

  // The button that was pressed is gone, and the keyboard would have to begin at the top of the page again.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) prompt.current?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [room.version, at]);

  return (
    <section class={isOwnTurn ? "turn own" : "turn"} aria-label="Turn" ref={box}>
      <div class="stage">
        <span>{status.heading}</span>
        <Steps scene={scene} goTo={goTo} />
        {room.seat !== "none" && (
          <button type="button" disabled={at !== undefined || (scene.moves === 0 && !screen.proposal)} onClick={undo}>
            Undo
          </button>
        )}
      </div>
      {at !== undefined && (
        <p role="status" class="row">
          <span>
            This is the game after move {at} of {scene.moves}.
          </span>
          <button type="button" onClick={() => goTo(undefined)}>
            Back to now
          </button>
        </p>
      )}
      {typeof room.seat === "number" && at === undefined && turn !== null && (
        <p class="whose">
          You are {players[room.seat]}. {isOwnTurn ? "It is your turn." : `Waiting for ${players[turn]}.`}
        </p>
      )}
      {status.notice && <p role="status">{status.notice}</p>}
      <h2 aria-live="polite" tabIndex={-1} ref={prompt}>
        {status.prompt}
      </h2>
      {status.why.length > 0 && <p class="why">{status.why.join(" ")}</p>}
      {screen.result && screen.places && <Scores players={players} scores={screen.result} places={screen.places} />}
      {status.secret && room.seat === "all" && turn !== null && !isBotsTurn && viewer !== turn && (
        <button type="button" class="main" onClick={() => reveal(turn)}>
          Show {players[turn]}’s cards (the others look away)
        </button>
      )}
      {children}
      {isBotsTurn && room.seat === "all" && (
        <div class="row">
          <button type="button" onClick={() => room.seatBots(room.bots, room.pace === "paused" ? "watch" : "paused")}>
            {room.pace === "paused" ? "Let the bots go on" : "Pause the bots"}
          </button>
          <label>
            <input
              type="checkbox"
              checked={room.pace === "hurry"}
              onChange={() => room.seatBots(room.bots, room.pace === "hurry" ? "watch" : "hurry")}
            />
            Fast
          </label>
        </div>
      )}
    </section>
  );
}

function Steps({ scene: { at, moves }, goTo }: Pick<Props, "scene" | "goTo">) {
  const shown = at ?? moves;
  return (
    <>
      <button
        type="button"
        aria-label="One move back"
        data-repeats
        disabled={shown === 0}
        onClick={() => goTo(shown - 1)}
      >
        ‹
      </button>
      <button
        type="button"
        aria-label="One move on"
        data-repeats
        disabled={at === undefined}
        onClick={() => goTo(shown + 1 < moves ? shown + 1 : undefined)}
      >
        ›
      </button>
    </>
  );
}

function Scores({ players, scores, places }: { players: string[]; scores: number[]; places: number[] }) {
  const ranked = places.map((place, seat) => ({ place, seat })).sort((a, b) => a.place - b.place);
  return (
    <ol aria-label="Scores">
      {ranked.map(({ place, seat }) => (
        <li key={seat} value={place}>
          {players[seat]}: {scores[seat]}
        </li>
      ))}
    </ol>
  );
}
