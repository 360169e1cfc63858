import type { Ref } from "preact";

/** A picture from the engine, which escapes every name in it. No other markup goes into the page. */
export function Svg({ svg, box }: { svg: string; box?: Ref<HTMLDivElement> }) {
  return <div class="svg" ref={box} dangerouslySetInnerHTML={{ __html: svg }} />;
}
