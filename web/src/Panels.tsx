import type { Item, Panel, Picture } from "rules";

interface Props {
  panel: Panel;
  show: (picture: Picture) => void;
}

export function Panels({ panels, show }: { panels: Panel[]; show: Props["show"] }) {
  return (
    <>
      {panels.map((panel, place) => (
        <details key={`${place} ${panel.title}`} open>
          <summary>{panel.title}</summary>
          {panel.cards ? <Cards panel={panel} show={show} /> : <Grid panel={panel} show={show} />}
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

function Grid({ panel, show }: Props) {
  return (
    <div class="wide">
      <table aria-label={panel.title}>
        <thead>
          <tr>
            <td />
            {panel.columns.map((column, place) => (
              <th key={place} scope="col" title={column}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {panel.items.map((item, row) => (
            <tr key={row} class={item.active ? "active" : ""}>
              <th scope="row" title={item.note}>
                <Name item={item} show={show} />
              </th>
              {item.cells.map((cell, place) => (
                <td key={place}>{cell}</td>
              ))}
            </tr>
          ))}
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
