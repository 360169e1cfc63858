import { useState } from "preact/hooks";
import type { Action, Choice, Prices, Screen } from "rules";
import { grouped } from "./helpers";

export type Play = (action: Action, price?: number) => void;

interface Props {
  screen: Screen;
  choices: Choice[];
  play: Play;
  pickHex: (hex: string, group: string) => void;
}

/** A group of more choices than this starts folded, unless it is the only one. */
const FOLD = 16;

/** What can be done: first by whoever's turn it is, and then by the others. */
export function Choices({ screen, choices, play, pickHex }: Props) {
  const own = choices.filter((choice) => choice.player === screen.status.player);
  const others = choices.filter((choice) => choice.player !== screen.status.player);
  return (
    <div class="choices">
      <Groups players={screen.players} choices={own} play={play} pickHex={pickHex} />
      {grouped(others, (choice) => String(choice.player)).map(([seat, theirs]) => (
        <details key={seat}>
          <summary>{screen.players[Number(seat)]}, out of turn</summary>
          <Groups players={screen.players} choices={theirs} play={play} pickHex={pickHex} />
        </details>
      ))}
    </div>
  );
}

function Groups({ players, choices, play, pickHex }: Omit<Props, "screen"> & { players: string[] }) {
  const groups = grouped(choices, (choice) => choice.group);
  return (
    <>
      {groups.map(([group, alike]) => {
        const hexes = [...new Set(alike.flatMap((choice) => choice.hex ?? []))];
        const plain = alike.filter((choice) => choice.hex === null);
        const buttons = (
          <div class="row">
            {plain.map((choice) => (
              <Button key={JSON.stringify(choice.action)} choice={choice} players={players} play={play} />
            ))}
            {hexes.map((hex) => (
              <button key={hex} type="button" class="hex" onClick={() => pickHex(hex, group)}>
                {hex}
              </button>
            ))}
          </div>
        );
        const isHaggling = plain.length > 3 && plain.every((choice) => choice.prices) && groups.length > 2;
        return group && (isHaggling || (plain.length > FOLD && groups.length > 1)) ? (
          <details key={group}>
            <summary>{group}</summary>
            {buttons}
          </details>
        ) : (
          <div key={group} class="group">
            {group && <h3>{hexes.length > 0 ? `${group}: pick a hex` : group}</h3>}
            {buttons}
          </div>
        );
      })}
    </>
  );
}

function Button({ choice, players, play }: { choice: Choice; players: string[]; play: Play }) {
  const asked = choice.must_agree.map((seat) => players[seat]).join(" and ");
  if (choice.prices) return <Priced choice={choice} prices={choice.prices} asked={asked} play={play} />;
  const { label, brief, action } = choice;
  return (
    <button
      type="button"
      class={choice.group ? "" : "main"}
      title={label}
      aria-label={label}
      onClick={() => play(action)}
    >
      {brief}
      {asked && <small> (ask {asked})</small>}
    </button>
  );
}

function Priced({ choice, prices, asked, play }: { choice: Choice; prices: Prices; asked: string; play: Play }) {
  const [price, setPrice] = useState(String(prices.min));
  function submit(event: Event) {
    event.preventDefault();
    play(choice.action, Number(price));
  }
  return (
    <form class="priced" onSubmit={submit}>
      <span>{choice.brief}</span>
      <input
        type="number"
        required
        {...prices}
        aria-label={`Price: ${choice.label}`}
        title={`From ${prices.min} to ${prices.max}`}
        value={price}
        onInput={(event) => setPrice(event.currentTarget.value)}
      />
      <button type="submit" title={choice.label} aria-label={choice.label}>
        {asked ? `Ask ${asked}` : "OK"}
      </button>
    </form>
  );
}
