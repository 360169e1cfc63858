import { useState } from "preact/hooks";
import { NewGame } from "../NewGame";
import type { Lobby as Contents, Order } from "./link";

interface Props {
  lobby: Contents;
  begin: (order: Order) => void;
  open: (id: string) => void;
}

/** The games in the server's folder, and the ways to begin another. */
export function Lobby({ lobby: { about, examples, games }, begin, open }: Props) {
  const [chosen, choose] = useState<string>();
  const name = examples.find((example) => example === chosen) ?? examples[0];
  return (
    <div class="lobby">
      <NewGame title={about} begin={(setup, bots) => begin({ order: "start", setup, bots })} />
      <div>
        {name !== undefined && (
          <section class="games" aria-label="From an example">
            <h2>From an example</h2>
            <select aria-label="Example" value={name} onChange={(event) => choose(event.currentTarget.value)}>
              {examples.map((example) => (
                <option key={example}>{example}</option>
              ))}
            </select>
            <div class="row">
              <button type="button" onClick={() => begin({ order: "start_example", name, after: false })}>
                Play from its start
              </button>
              <button type="button" onClick={() => begin({ order: "start_example", name, after: true })}>
                Play from its end
              </button>
            </div>
          </section>
        )}
        {games.length > 0 && (
          <section class="games" aria-label="Earlier games">
            <h2>Earlier games</h2>
            <ul>
              {games.map(({ id, players, changed }) => (
                <li key={id} class="row">
                  <span>
                    {[id, players?.join(", ")].filter(Boolean).join(" · ")}
                    <small>{new Date(changed).toLocaleString()}</small>
                  </span>
                  <button type="button" onClick={() => open(id)}>
                    Open
                  </button>
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </div>
  );
}
