// What only the host of a game is shown.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Alert } from "../Frame";
import { download } from "../helpers";
import type { Links, Order, Standing } from "./link";

type Send = (order: Order) => Promise<string | undefined>;

/** What has come of saving the title's files. */
export function Changes({ standing: { errors, host, game }, order }: { standing: Standing; order: Send }) {
  const conflict = host?.conflict;
  return (
    <>
      {errors && (
        <Alert>
          <div>
            <p>The title has errors, so play goes on under the rules that it had.</p>
            <pre>{errors}</pre>
          </div>
        </Alert>
      )}
      {host?.trouble && <Alert>{host.trouble}</Alert>}
      {conflict && (
        <Alert>
          <p>
            <b>The rules as they are now would change this game.</b> {conflict.message}{" "}
            {conflict.moves_kept !== null && "If you go on under them, the game as it is now is kept as a copy. "}
            {!game && "Its file is unchanged, and opens again if you take the change back."}
          </p>
          {conflict.moves_kept !== null && (
            <button type="button" onClick={() => order({ order: "follow", accept: true })}>
              Go on under the new rules
              {conflict.moves_kept < conflict.moves &&
                `, with the first ${conflict.moves_kept} of its ${conflict.moves} moves`}
            </button>
          )}
          {game && (
            <button type="button" onClick={() => order({ order: "follow", accept: false })}>
              Keep the old rules for now
            </button>
          )}
        </Alert>
      )}
    </>
  );
}

function Dialog({ title, close, children }: { title: string; close: () => void; children: ComponentChildren }) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current?.showModal(), []);
  return (
    <dialog ref={box} aria-label={title} onClose={close}>
      <h2>{title}</h2>
      {children}
      <button type="button" onClick={close}>
        Close
      </button>
    </dialog>
  );
}

export function Invitations(props: { links: Links; file: string; order: Send; close: () => void }) {
  const { links, file, order, close } = props;
  const [address, setAddress] = useState(location.href.split("#")[0] ?? "");
  const seats = links.players.map((name, seat) => ({ name, key: links.seats[seat] }));
  const renew = () => confirm("The links that you have sent will stop working.") && order({ order: "new_links" });
  return (
    <Dialog title="Links to this game" close={close}>
      <p>Send each player his own link, and open yours. Whoever has a link has that seat.</p>
      <label>
        <span>The address that friends reach</span>
        <input value={address} onInput={(event) => setAddress(event.currentTarget.value)} />
      </label>
      {[...seats, { name: "Onlookers", key: links.onlookers }].map(({ name, key }) => (
        <label key={key}>
          <a href={`#${key}`} target="_blank" rel="noreferrer">
            {name}
          </a>
          <input readOnly value={`${address}#${key}`} onFocus={(event) => event.currentTarget.select()} />
        </label>
      ))}
      <p class="why">The game is saved in {file} after every move.</p>
      <button type="button" onClick={renew}>
        Make new links
      </button>
    </Dialog>
  );
}

export function Example({ at, order, close }: { at: number; order: Send; close: () => void }) {
  const [name, setName] = useState(`After move ${at}`);
  const [text, setText] = useState("");
  useEffect(() => {
    order({ order: "example", name, at }).then((written) => (written === undefined ? close() : setText(written)));
  }, [name, at]);
  return (
    <Dialog title="An example" close={close}>
      <p>Put this into one of the title's files, and change what it expects to what should have happened.</p>
      <label>
        <span>Its name</span>
        <input value={name} onChange={(event) => setName(event.currentTarget.value || name)} />
      </label>
      <textarea readOnly aria-label="The example" rows={14} value={text} />
      <button type="button" onClick={() => download("playtest.rail", text)}>
        Download
      </button>
    </Dialog>
  );
}
