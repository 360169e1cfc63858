import type { Choice } from "rules";
import type { Play } from "./Choices";
import { Facts } from "./Facts";
import { grouped } from "./helpers";
import { useAnswer } from "./room";
import { Piece } from "./Svg";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  hex: string;
  choices: Choice[];
  /** The one that the map shows as if it had been made. */
  trial: Choice | undefined;
  tryOut: (choice: Choice) => void;
  turn: () => void;
  play: Play;
  close: () => void;
}

/** What can be done on one hex. Choices that differ only in how a piece is turned share a button. */
export function HexChoices({ scene, hex, choices, trial, tryOut, turn, play, close }: Props) {
  const turns = choices.filter((choice) => choice.group === trial?.group && choice.brief === trial.brief);
  const needsPicking = choices.length > 1 || choices.some((choice) => choice.piece);
  const preview = useAnswer(scene.room, "preview", trial && { action: trial.action, player: trial.player });
  const lines = preview.answer?.lines.filter((line) => line.emphasis !== "silent") ?? [];
  return (
    <div class="choices">
      {grouped(needsPicking ? choices : [], (choice) => choice.group).map(([group, alike]) => (
        <div key={group} class="group">
          <h3>{group}</h3>
          <div class="row">
            {grouped(alike, (choice) => choice.brief).map(([brief, [first]]) => {
              const isTried = first !== undefined && turns.includes(first);
              const piece = (isTried ? trial : first)?.piece;
              return (
                <button
                  key={brief}
                  type="button"
                  class={piece ? "piece" : ""}
                  aria-label={`${group}: ${brief}`}
                  aria-pressed={isTried}
                  data-repeats
                  onClick={() => (isTried ? turn() : first && tryOut(first))}
                >
                  {piece && <Piece room={scene.room} id={piece} />}
                  {brief}
                </button>
              );
            })}
          </div>
        </div>
      ))}
      {lines.length > 0 && <small class="leads">If you confirm: {lines.map((line) => line.text).join(" · ")}</small>}
      <Facts scene={scene} subject={`hex/${hex}`} withUpgrades={!trial?.piece} />
      <div class="row confirm">
        {trial && (
          <button type="button" class="main" onClick={() => play(trial.action)}>
            {trial.label}
          </button>
        )}
        {trial && turns.length > 1 && (
          <button type="button" data-repeats onClick={turn}>
            Turn ({turns.indexOf(trial) + 1} of {turns.length})
          </button>
        )}
        <button type="button" onClick={close}>
          Back
        </button>
      </div>
    </div>
  );
}
