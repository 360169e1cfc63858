import { Fragment } from "preact";
import type { Choice, Item, Panel, Picture, Screen, Spot } from "rules";
import { distinct, isAmongHoldings, Offer, type Play } from "./Choices";
import { grouped } from "./helpers";

interface AllProps {
  screen: Screen;
  choices: Choice[];
  /** The spot whose choices are laid out. */
  open: Spot | undefined;
  openSpot: (spot: Spot | undefined) => void;
  play: Play;
  show: (picture: Picture) => void;
}

type Props = AllProps & { panel: Panel };

/** A panel in which something can be done comes first. */
export function Panels(props: AllProps) {
  const offered = props.choices.filter((choice) => isAmongHoldings(choice, props.screen));
  const choicesIn = (panel: Panel) => offered.filter(({ spot }) => spot?.panel === panel.title);
  const panels = props.screen.panels.toSorted(
    (a, b) => Number(choicesIn(b).length > 0) - Number(choicesIn(a).length > 0),
  );
  return (
    <>
      {panels.map((panel) => (
        <details key={panel.title} open={!panel.reference}>
          <summary>{panel.title}</summary>
          {panel.cards ? (
            <Cards {...props} panel={panel} />
          ) : (
            <Grid {...props} panel={panel} choices={choicesIn(panel)} />
          )}
        </details>
      ))}
    </>
  );
}

function Name({ item, show }: { item: Item; show: Props["show"] }) {
  const { name, color, picture } = item;
  return (
    <>
      {color && <i class="paint" style={{ backgroundColor: color }} />}
      {name}
      {picture && (
        <button type="button" class="peek" title={picture.name} aria-label={picture.name} onClick={() => show(picture)}>
          ⤳
        </button>
      )}
    </>
  );
}

function Grid({ panel, show, screen, choices, open, openSpot, play }: Props) {
  const hasSpots = choices.length > 0;
  return (
    <div class="wide">
      <table aria-label={panel.title}>
        <thead>
          <tr>
            <td colSpan={hasSpots ? 2 : 1} />
            {panel.columns.map((column, place) => (
              <th key={place} scope="col" title={column}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {panel.items.map((item, row) => {
            const own = choices.filter(({ spot }) => spot?.item === item.name);
            const laidOut = open?.item === item.name ? own.filter(({ spot }) => spot?.verb === open.verb) : [];
            return (
              <Fragment key={row}>
                <tr class={item.active ? "active" : ""}>
                  <th scope="row" title={item.note}>
                    <Name item={item} show={show} />
                  </th>
                  {hasSpots && (
                    <td class="spots">
                      {grouped(own, ({ spot }) => spot?.verb ?? "").map(([verb, [first]]) => {
                        const isOpen = laidOut.length > 0 && open?.verb === verb;
                        return (
                          <button
                            key={verb}
                            type="button"
                            class="spot"
                            aria-label={`${verb} ${item.name}`}
                            aria-pressed={isOpen}
                            onClick={() => openSpot(isOpen ? undefined : (first?.spot ?? undefined))}
                          >
                            {verb}
                          </button>
                        );
                      })}
                    </td>
                  )}
                  {item.cells.map((cell, place) => (
                    <td key={place} class="cell">
                      {cell}
                    </td>
                  ))}
                </tr>
                {laidOut.length > 0 && (
                  <tr class="laid-out" ref={(line) => line?.scrollIntoView({ block: "nearest" })}>
                    <td colSpan={panel.columns.length + 2}>
                      <div class="row offers">
                        {item.note && <h3>{item.note}</h3>}
                        {distinct(laidOut).map((choice) => (
                          <Offer key={choice.label} choice={choice} players={screen.players} play={play} isAlone />
                        ))}
                      </div>
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Cards({ panel, show }: Props) {
  return (
    <ul class="cards" aria-label={panel.title}>
      {panel.items.map((item, row) => (
        <li key={row} class={item.active ? "active" : ""}>
          <b>
            <Name item={item} show={show} />
          </b>
          <div class="facts">
            {item.cells.map(
              (cell, place) =>
                cell && (
                  <span key={place}>
                    <small>{panel.columns[place]}</small> {cell}
                  </span>
                ),
            )}
          </div>
          {item.note && <p>{item.note}</p>}
        </li>
      ))}
    </ul>
  );
}
