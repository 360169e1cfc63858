import type { Ref } from "preact";
import { type Room, useAnswer } from "./room";

/** A picture from the engine, which escapes every name in it. No other markup goes into the page. */
export function Svg({ svg, box }: { svg: string; box?: Ref<HTMLDivElement> }) {
  return <div class="svg" ref={box} dangerouslySetInnerHTML={{ __html: svg }} />;
}

/** A small picture that no move changes, such as a tile. */
export function Piece({ room, id }: { room: Room; id: string }) {
  return <Svg svg={useAnswer(room, "draw", { picture: id }).answer ?? ""} />;
}
