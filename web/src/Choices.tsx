import { useState } from "preact/hooks";
import type { Action, Choice, Prices, Screen } from "rules";
import type { Focus } from "./focus";
import { grouped } from "./helpers";

export type Play = (action: Action, price?: number) => void;

interface Props {
  screen: Screen;
  choices: Choice[];
  play: Play;
  pickHex: (hex: string, group: string) => void;
  focus: (focus: Focus) => void;
}

/** A group of more choices than this starts folded. The first may have three times as many, and the only one any number. */
const FOLD = 8;

/** Whether a choice is offered among the holdings. Those that are made out of turn never are. */
export function isAmongHoldings({ spot, player }: Choice, { panels, status }: Screen): boolean {
  const panel = panels.find(({ title, cards }) => title === spot?.panel && !cards);
  return player === status.player && !!panel?.items.some(({ name }) => name === spot?.item);
}

/** What can be done: first by whoever's turn it is, and then by the others. */
export function Choices(props: Props) {
  const { screen, choices } = props;
  const elsewhere = choices.filter((choice) => isAmongHoldings(choice, screen));
  const own = choices.filter((choice) => choice.player === screen.status.player && !elsewhere.includes(choice));
  const others = choices.filter((choice) => choice.player !== screen.status.player);
  return (
    <div class="choices">
      {grouped(elsewhere, ({ spot }) => spot?.panel ?? "").map(([panel, there]) => (
        <p key={panel}>
          <button
            type="button"
            class="link"
            onClick={() => document.querySelector(".holdings .spot")?.scrollIntoView({ block: "center" })}
          >
            {[...new Set(there.map(({ spot }) => spot?.verb))].join(", ")}: use the buttons in the table “{panel}”
          </button>
        </p>
      ))}
      <Groups {...props} choices={own} />
      {grouped(others, (choice) => String(choice.player)).map(([seat, theirs]) => (
        <details key={seat}>
          <summary>{screen.players[Number(seat)]}, out of turn</summary>
          <Groups {...props} choices={theirs} />
        </details>
      ))}
    </div>
  );
}

/** Choices that read the same and lead to the same are shown once. */
export function distinct(choices: Choice[]): Choice[] {
  const looks = ({ group, brief, prices, leads_to }: Choice) => JSON.stringify([group, brief, prices, leads_to]);
  return grouped(choices, looks).flatMap(([, alike]) => alike.slice(0, 1));
}

const isPass = ({ action }: Choice): boolean => action.play.type === "pass";

/** The choices without a heading come after the others, but before those that take room for a price. */
function rank([group, alike]: [string, Choice[]]): number {
  if (!group) return 1;
  return alike.every(({ prices }) => prices) ? 2 : 0;
}

function Groups({ screen, choices, play, pickHex, focus }: Props) {
  const groups = grouped(choices, (choice) => choice.group).sort((a, b) => rank(a) - rank(b));
  return (
    <>
      {groups.map(([group, alike], place) => {
        const hexes = [...new Set(alike.flatMap((choice) => choice.hex ?? []))];
        const plain = distinct(alike.filter((choice) => choice.hex === null)).sort(
          (a, b) => Number(isPass(a)) - Number(isPass(b)),
        );
        // A heading with gaps in it says less than the labels do.
        const hasGaps = group.includes("…") && hexes.length === 0 && plain.length <= FOLD;
        const run = plain.find(({ action }) => "routes" in action.play);
        const routes = run && "routes" in run.action.play ? run.action.play.routes : [];
        const buttons = (
          <div class="row offers">
            {plain.map((choice) => (
              <Offer
                key={JSON.stringify(choice.action)}
                choice={choice}
                players={screen.players}
                play={play}
                isAlone={hasGaps}
              />
            ))}
            {run && (
              <button type="button" onClick={() => focus({ kind: "routes", choice: run, routes, extend: undefined })}>
                Draw other routes
              </button>
            )}
            {hexes.map((hex) => (
              <button key={hex} type="button" class="hex" onClick={() => pickHex(hex, group)}>
                {hex}
              </button>
            ))}
          </div>
        );
        const isHaggling =
          plain.length > 2 &&
          plain.every(({ prices }) => prices) &&
          plain.some(({ must_agree }) => must_agree.length > 0);
        return group && groups.length > 1 && (isHaggling || plain.length > (place === 0 ? 3 * FOLD : FOLD)) ? (
          <details key={group}>
            <summary>
              {group} ({plain.length})
            </summary>
            {buttons}
          </details>
        ) : (
          <div key={group} class="group">
            {group && !hasGaps && <h3>{hexes.length > 0 ? `${group}: pick a hex` : group}</h3>}
            {buttons}
          </div>
        );
      })}
    </>
  );
}

interface OfferProps {
  choice: Choice;
  players: string[];
  play: Play;
  /** Whether it stands under no heading of its group, and so needs its whole label. */
  isAlone?: boolean;
}

/** One choice, with what it leads to. */
export function Offer({ choice, players, play, isAlone }: OfferProps) {
  const { label, action, leads_to, prices, grave } = choice;
  const asked = choice.must_agree.map((seat) => players[seat]).join(" and ");
  const text = isAlone ? label : choice.brief;
  const leads = leads_to.length > 0 && <small class="leads">{leads_to.join(" · ")}</small>;
  if (prices) {
    return (
      <div class="offer">
        <Priced choice={choice} text={text} prices={prices} asked={asked} play={play} />
        {leads}
      </div>
    );
  }
  const isSure = () => !grave || confirm([`${label}?`, ...leads_to].join("\n"));
  return (
    <button
      type="button"
      class={grave ? "grave" : choice.group ? "" : "main"}
      title={label}
      aria-label={label}
      aria-description={leads_to.join(". ")}
      onClick={() => isSure() && play(action)}
    >
      {text}
      {asked && <small> (ask {asked})</small>}
      {leads}
    </button>
  );
}

function Priced(props: { choice: Choice; text: string; prices: Prices; asked: string; play: Play }) {
  const { choice, text, prices, asked, play } = props;
  const [price, setPrice] = useState(String(prices.min));
  function submit(event: Event) {
    event.preventDefault();
    play(choice.action, Number(price));
  }
  return (
    <form class="priced" onSubmit={submit}>
      <span>
        {text}{" "}
        <small>
          {prices.min} to {prices.max}
          {prices.step > 1 && `, by ${prices.step}`}
        </small>
      </span>
      <input
        type="number"
        required
        {...prices}
        aria-label={`Price: ${choice.label}`}
        value={price}
        onInput={(event) => setPrice(event.currentTarget.value)}
      />
      <button type="submit" title={choice.label} aria-label={choice.label}>
        {asked ? `Ask ${asked}` : "OK"}
      </button>
    </form>
  );
}
