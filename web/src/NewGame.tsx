import { useState } from "preact/hooks";
import type { About, OptionId, Setup } from "rules";
import { toggled } from "./helpers";

const NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];

/** The set-up has no `seed` unless one has been typed. */
export function NewGame({ title, begin }: { title: About; begin: (setup: Setup, bots: number[]) => void }) {
  const [count, setCount] = useState(title.players.includes(4) ? 4 : (title.players[0] ?? 2));
  const [names, setNames] = useState(NAMES);
  const [bots, setBots] = useState<number[]>([]);
  const [chosen, setChosen] = useState<OptionId[]>([]);
  const [seed, setSeed] = useState("");
  const options = title.options.filter((option) => option.players.includes(count));
  const seats = [...Array(count).keys()];
  const players = seats.map((seat) => names[seat]?.trim() || `Player ${seat + 1}`);
  const namesDiffer = new Set(players.map((name) => name.toLowerCase())).size === count;

  function submit(event: Event) {
    event.preventDefault();
    const on = options.map((option) => option.id).filter((id) => chosen.includes(id));
    begin(
      { players, options: on, ...(seed ? { seed: Number(seed) } : {}) },
      bots.filter((seat) => seat < count),
    );
  }

  return (
    <form class="new-game" onSubmit={submit}>
      <h2>A new game</h2>
      <label>
        Players
        <select value={count} onChange={(event) => setCount(Number(event.currentTarget.value))}>
          {title.players.map((number) => (
            <option key={number}>{number}</option>
          ))}
        </select>
      </label>
      {seats.map((seat) => (
        <div key={seat} class="seat">
          <input
            aria-label={`Name ${seat + 1}`}
            value={names[seat]}
            onInput={(event) => setNames(names.with(seat, event.currentTarget.value))}
          />
          <label>
            <input type="checkbox" checked={bots.includes(seat)} onChange={() => setBots(toggled(bots, seat))} />
            Bot
          </label>
        </div>
      ))}
      {options.length > 0 && <h3>Options</h3>}
      {options.map(({ id, name, text }) => (
        <label key={id}>
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => setChosen(toggled(chosen, id))} />
          <span>
            {name}
            <small class="leads">{text}</small>
          </span>
        </label>
      ))}
      <label title="The same seed gives the same draws">
        Seed
        <input
          type="number"
          min={0}
          placeholder="drawn by lot"
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </label>
      {!namesDiffer && <p role="status">Two players have the same name.</p>}
      <button type="submit" class="main" disabled={!namesDiffer}>
        Start
      </button>
    </form>
  );
}
