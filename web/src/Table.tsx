import { useEffect, useMemo, useState } from "preact/hooks";
import type { Action, Choice, Screen } from "rules";
import { Board } from "./Board";
import { Choices } from "./Choices";
import { HexChoices } from "./HexChoices";
import { toggled } from "./helpers";
import { Log } from "./Log";
import { Panels } from "./Panels";
import type { Change, Sitting } from "./sitting";

/** Milliseconds between a bot's moves. */
const PACE = { watch: 450, hurry: 0 };

interface Props {
  sitting: Sitting;
  change: Change;
}

/** The hex that is being looked at. */
interface Focus {
  hex: string;
  /** The heading under which it was picked, such as a private's power. Only those choices are then shown. */
  group: string | undefined;
  /** The choice that is on trial there. */
  choice: Choice | undefined;
}

/** State that lasts until the game changes. */
function useUntilChange<T>(sitting: Sitting): [T | undefined, (value: T | undefined) => void] {
  const [held, hold] = useState<{ sitting: Sitting; value: T | undefined }>();
  return [held?.sitting === sitting ? held.value : undefined, (value) => hold({ sitting, value })];
}

export function Table({ sitting, change }: Props) {
  const { game, bots } = sitting;
  const [isHeld, setPaused] = useState(false);
  const paused = isHeld || !sitting.leads;
  const [hurry, setHurry] = useState(false);
  const [revealed, reveal] = useUntilChange<number>(sitting);
  const [focus, setFocus] = useUntilChange<Focus>(sitting);
  const [overlay, setOverlay] = useUntilChange<Screen["pictures"][number]>(sitting);

  // Several people at one screen see what everybody may, until one of them asks for his own secrets.
  const { screen, log, viewer } = useMemo(() => {
    const open = sitting.game.screen();
    const people = [...open.players.keys()].filter((seat) => !sitting.bots.includes(seat));
    const player = people.length === 1 ? people[0] : revealed;
    const screen = player === undefined ? open : sitting.game.screen({ player });
    return { screen, log: sitting.game.log({ player }), viewer: player };
  }, [sitting, revealed]);

  const { status, players } = screen;
  const turn = status.player;
  const botToMove = turn !== null && bots.includes(turn);
  const choices =
    botToMove && !paused ? [] : screen.choices.filter((choice) => paused || !bots.includes(choice.player));

  function play(action: Action, price?: number): boolean {
    return change(() => game.apply({ action, price }));
  }

  function togglePause() {
    setPaused(!paused);
    if (!sitting.leads) change(() => {});
  }

  function playSuggestion() {
    const action = game.suggest();
    if (!action || !play(action)) setPaused(true);
  }

  useEffect(() => {
    const timer = botToMove && !paused ? setTimeout(playSuggestion, hurry ? PACE.hurry : PACE.watch) : undefined;
    return () => clearTimeout(timer);
  }, [sitting, paused, hurry]);

  /** Goes back to the last decision of a person, since a bot would only make its move again. */
  function undo() {
    const onlyBots = bots.length === players.length;
    if (onlyBots) setPaused(true);
    change(() => {
      while (game.undo() && !onlyBots && bots.includes(game.status().player ?? -1));
    });
  }

  const under = (group: string | undefined) => choices.filter((it) => group === undefined || it.group === group);

  /** A second click on a hex turns the tile that is on trial there. A click on another keeps to the same heading. */
  function pickHex(hex: string, group = focus?.group) {
    const here = under(group).filter((choice) => choice.hex === hex);
    const trial = focus?.hex === hex ? focus.choice : undefined;
    const turns = here.filter((choice) => choice.group === trial?.group && choice.brief === trial.brief);
    setFocus({ hex, group, choice: trial ? turns[(turns.indexOf(trial) + 1) % turns.length] : here[0] });
  }

  return (
    <main>
      <Board
        sitting={sitting}
        pictures={screen.pictures}
        overlay={overlay}
        closeOverlay={() => setOverlay(undefined)}
        open={under(focus?.group).flatMap((choice) => choice.hex ?? [])}
        focus={focus}
        pickHex={pickHex}
      />
      <section class="turn" aria-label="Turn">
        <div class="stage">
          <span>{status.heading}</span>
          <button type="button" disabled={screen.decisions === 0 && !screen.proposal} onClick={undo}>
            Undo
          </button>
        </div>
        {status.notice && <p role="status">{status.notice}</p>}
        <h2 aria-live="polite">{status.prompt}</h2>
        {screen.result && screen.places && <Scores players={players} scores={screen.result} places={screen.places} />}
        {status.secret && turn !== null && !botToMove && viewer !== turn && (
          <button type="button" class="main" onClick={() => reveal(turn)}>
            Show {players[turn]}’s cards (the others look away)
          </button>
        )}
        {focus ? (
          <HexChoices
            game={game}
            hex={focus.hex}
            choices={under(focus.group).filter((choice) => choice.hex === focus.hex)}
            trial={focus.choice}
            tryOut={(choice) => setFocus({ ...focus, choice })}
            turn={() => pickHex(focus.hex)}
            play={play}
            close={() => setFocus(undefined)}
          />
        ) : (
          <Choices key={sitting.kept.changed} screen={screen} choices={choices} play={play} pickHex={pickHex} />
        )}
        {botToMove && (
          <div class="row">
            <button type="button" onClick={togglePause}>
              {paused ? "Let the bots go on" : "Pause the bots"}
            </button>
            <label>
              <input type="checkbox" checked={hurry} onChange={() => setHurry(!hurry)} />
              Fast
            </label>
          </div>
        )}
      </section>
      <section class="holdings" aria-label="Holdings">
        <Panels panels={screen.panels} show={setOverlay} />
        <fieldset class="row">
          <legend>Played by a bot</legend>
          {players.map((name, seat) => (
            <label key={seat}>
              <input
                type="checkbox"
                checked={bots.includes(seat)}
                onChange={() => change(() => {}, toggled(bots, seat))}
              />
              {name}
            </label>
          ))}
        </fieldset>
      </section>
      <Log lines={log} />
    </main>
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
