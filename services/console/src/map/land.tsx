import useSWRImmutable from "swr/immutable";
import { useConnection } from "../api/connection.tsx";
import { Outline } from "./tiles.ts";
import { tilesIn, type View } from "./view.ts";

/** Set by scripts/outlines.ts. */
declare const OUTLINES_FOLDER: string;

const loadOutline = async (url: string) => Outline.parse(await (await fetch(url)).json());

/** Coasts and borders. The route is drawn without them until they arrive. */
export function Land({ view }: { view: View }) {
  const { url } = useConnection();
  const tiles = tilesIn(view);
  const { data: outlines = [] } = useSWRImmutable(
    tiles.map(({ name }) => `${url}${OUTLINES_FOLDER}/${name}`),
    (urls) => Promise.all(urls.map(loadOutline)),
  );
  return (["land", "borders"] as const).map((layer) => (
    <g key={layer} className={`map-${layer}`}>
      {outlines.map((outline, at) => (
        <path key={at} d={outline[layer]} transform={tiles[at]?.transform} />
      ))}
    </g>
  ));
}
