// The table of `railspec serve`, whose rules run on the server. What follows the `#` of its address says who is at it.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { absorbDoubleClicks } from "../clicks";
import { Alert, Header, LoadButton } from "../Frame";
import { download, messageOf } from "../helpers";
import type { Room } from "../room";
import { Table } from "../Table";
import { Changes, Example, Invitations } from "./Host";
import { Lobby } from "./Lobby";
import { type Order, post, Refused, useStanding } from "./link";

const NO_ANSWER = "The server did not answer. Once it is back, the table shows whether that was done.";

function App() {
  const [token, setToken] = useState(location.hash.slice(1));
  useEffect(() => addEventListener("hashchange", () => setToken(location.hash.slice(1))), []);
  return <Page key={token} token={token} />;
}

function Page({ token }: { token: string }) {
  const { standing, fault } = useStanding(token);
  const [problem, setProblem] = useState<string>();
  const [isInviting, setInviting] = useState(false);
  const [exampleAt, setExampleAt] = useState<number>();
  const posting = { token, seen: standing?.version };
  const hostKey = token.split("/")[0];

  useEffect(() => {
    document.title = standing?.title ?? "railspec";
  }, [standing?.title]);

  /** Gives the answer, or else says what went wrong. */
  async function send<T>(path: string, body: object): Promise<{ answer: T } | undefined> {
    try {
      const answer = await post<T>(path, body, posting);
      setProblem(undefined);
      return { answer };
    } catch (error) {
      setProblem(error instanceof Refused ? messageOf(error) : NO_ANSWER);
      return undefined;
    }
  }

  const order = async (body: Order) => (await send<string>("order", body))?.answer;
  const isDone = async (path: string, body: object) => (await send(path, body)) !== undefined;
  const open = (id: string | undefined) => id && location.assign(`#${hostKey}/${encodeURIComponent(id)}`);
  const begin = async (body: Order) => open(await order(body));

  async function save() {
    const text = await order({ order: "save" });
    if (text) download(`${standing?.title}.json`, text);
  }

  const room: Room | undefined = standing?.game
    ? {
        ...standing.game,
        version: standing.version,
        ask(question, details) {
          const call = question.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
          return post("call", { ...details, call }, posting);
        },
        play: (action, price) => isDone("call", { call: "apply", action, price }),
        undo: () => isDone("order", { order: "undo" }),
        seatBots: (bots, pace) => isDone("order", { order: "bots", bots, pace }),
        rules: () => post("order", { order: "rules" }, posting),
        ...(standing.host ? { writeExample: setExampleAt } : {}),
      }
    : undefined;

  const host = standing?.host;
  return (
    <>
      <Header title={standing?.title ?? "railspec"}>
        {host?.links && (
          <button type="button" onClick={() => setInviting(true)}>
            Invite
          </button>
        )}
        {host && (
          <button type="button" onClick={save}>
            Save
          </button>
        )}
        {(host || standing?.lobby) && <LoadButton load={(save) => begin({ order: "load", save })} />}
        {host && (
          <a class="button" href={`#${hostKey}`}>
            All games
          </a>
        )}
        {room?.seat === "none" && <span>You are watching</span>}
      </Header>
      {fault && <Alert>{fault}</Alert>}
      {problem && (
        <Alert dismiss={() => setProblem(undefined)}>
          <p>{problem}</p>
        </Alert>
      )}
      {standing && <Changes standing={standing} order={order} />}
      {standing?.lobby && <Lobby lobby={standing.lobby} begin={begin} open={open} />}
      {room && <Table room={room} />}
      {standing?.game === null && !host && <Alert>The rules have changed. The game waits for the host.</Alert>}
      {isInviting && host?.links && (
        <Invitations links={host.links} file={host.file} order={order} close={() => setInviting(false)} />
      )}
      {exampleAt !== undefined && <Example at={exampleAt} order={order} close={() => setExampleAt(undefined)} />}
    </>
  );
}

absorbDoubleClicks();
render(<App />, document.getElementById("app") ?? document.body);
