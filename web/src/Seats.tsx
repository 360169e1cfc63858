import type { Play } from "./Choices";
import { toggled } from "./helpers";
import type { Scene } from "./scene";

/** What is seldom needed: giving seats to bots, stopping the game, and keeping it as an example. */
export function Seats({ scene: { room, screen, at, moves }, play }: { scene: Scene; play: Play }) {
  const { stop } = screen;
  const question = room.seat === "all" ? "End the game now, and score it?" : "Ask the others to end the game now?";
  return (
    <>
      {room.seat === "all" && (
        <fieldset class="row">
          <legend>Played by a bot</legend>
          {screen.players.map((name, seat) => (
            <label key={seat}>
              <input
                type="checkbox"
                checked={room.bots.includes(seat)}
                onChange={() => room.seatBots(toggled(room.bots, seat), room.pace)}
              />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      <div class="row">
        {room.writeExample && (
          <button type="button" onClick={() => room.writeExample?.(at ?? moves)}>
            Write this position as an example
          </button>
        )}
        {stop && at === undefined && room.seat !== "none" && (
          <button type="button" onClick={() => confirm(question) && play(stop)}>
            End the game by agreement
          </button>
        )}
      </div>
    </>
  );
}
