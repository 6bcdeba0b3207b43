// Node's --enable-source-maps reads every map at start-up and keeps it. This reads one when it is needed.
import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceOrigin } from "node:module";
import { LRUCache } from "lru-cache";

const FRAME = /(file:\/\/[^\n]+?\.js):(\d+):(\d+)/g;
const KEPT_MS = 60_000;

function readMapOf(script: string): SourceMap | false {
  try {
    const json = readFileSync(new URL(`${script}.map`), "utf8");
    return new SourceMap(JSON.parse(json) as SourceMapPayload);
  } catch {
    return false;
  }
}

const maps = new LRUCache<string, SourceMap | false>({
  max: 20,
  ttl: KEPT_MS,
  ttlAutopurge: true,
  memoMethod: readMapOf,
});

/** Gives each frame in the bundle as its source file, line and column. Other frames stay as they are. */
export function inSourceTerms(stack: string): string {
  return stack.replaceAll(FRAME, (frame, script: string, line: string, column: string) => {
    const map = maps.memo(script);
    const origin: Partial<SourceOrigin> = map ? map.findOrigin(Number(line), Number(column)) : {};
    const { fileName, lineNumber = 0, columnNumber = 0 } = origin;
    if (!fileName) return frame;
    const file = fileName.replace(/^(\.\.\/)+/, "");
    return `${file}:${lineNumber}:${columnNumber}`;
  });
}
